@tool
extends RefCounted
## Where a project keeps its content. The defaults are those of `modwright new --game` and `modwright build`.

const DEFAULTS: Dictionary[String, String] = {
	"modwright/paths/base": "res://base",
	"modwright/paths/game_mods": "res://mods",
	"modwright/paths/bundle": "res://dist/bundle.json",
	"modwright/paths/program": "",
}


static func base() -> String:
	return _setting("modwright/paths/base")


## The folder of the mods that ship with the game.
static func game_mods() -> String:
	return _setting("modwright/paths/game_mods")


static func bundle() -> String:
	return _setting("modwright/paths/bundle")


static func assets() -> String:
	return bundle().get_basename() + ".assets"


static func program() -> String:
	return _setting("modwright/paths/program")


## The flags that load this base and those of these folders that exist, whatever the working folder is.
static func load_flags(base_folder: String, mod_folders: Array[String]) -> PackedStringArray:
	var flags: PackedStringArray = ["--no-config", "--base", ProjectSettings.globalize_path(base_folder)]
	for folder: String in mod_folders:
		if not folder.is_empty() and DirAccess.dir_exists_absolute(folder):
			flags.append_array(["--mods", ProjectSettings.globalize_path(folder)])
	return flags


static func _setting(name: String) -> String:
	return str(ProjectSettings.get_setting(name, DEFAULTS[name])).trim_suffix("/")
