@tool
extends EditorPlugin
## Adds the project settings, the panel and the export step. A running game needs none of these.

const CheckPanel := preload("editor/panel.gd")
const Export := preload("editor/export.gd")
const Layout := preload("mods/layout.gd")

var _panel: CheckPanel
var _export: Export


func _enter_tree() -> void:
	for setting: String in Layout.DEFAULTS:
		if not ProjectSettings.has_setting(setting):
			ProjectSettings.set_setting(setting, Layout.DEFAULTS[setting])
		ProjectSettings.set_initial_value(setting, Layout.DEFAULTS[setting])
		ProjectSettings.set_as_basic(setting, true)
	_panel = CheckPanel.new()
	add_control_to_bottom_panel(_panel, "Modwright")
	_export = Export.new()
	add_export_plugin(_export)


func _exit_tree() -> void:
	remove_export_plugin(_export)
	remove_control_from_bottom_panel(_panel)
	_panel.queue_free()
