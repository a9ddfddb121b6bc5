class_name ModwrightMods
extends RefCounted
## The player's mods: `await load_mods()` at start-up, and play with the bundle that it returns.

## After every `load_mods()`, and so after every change to the player's list.
signal loaded(bundle: ModwrightBundle)

const Folders := preload("folders.gd")
const Layout := preload("layout.gd")
const Process := preload("process.gd")
const Program := preload("program.gd")
const Words := preload("words.gd")

## Where players put mods. It is made if need be.
var folder := "user://mods"
## The player's list: which mods are off, and their settings.
var list_path := "user://mod_list.toml"
## The last bundle, and copies of the game's content for the program to read. Keep nothing else here.
var cache := "user://modwright"
var program := Program.find()
## Seconds, for each run of the program.
var time_limit := Program.TIME_LIMIT

## What to play with. It is the built-in one whenever there is an `error`.
var bundle: ModwrightBundle
## Why the player's mods could not be looked at, or null. A broken mod is a finding, not this.
var error: ModwrightError
## Why mods were skipped, and warnings: `code`, `severity`, `message`, `help`, `mod`, `file` and `line`.
var findings: Array[Dictionary] = []
## Whether the last `load_mods()` found nothing changed, and ran no program.
var was_reused := false

var _is_busy := false
## The last edit of the list, whose answer lists the mods as well.
var _last_edit: Process


## Never fails: at worst the result is the built-in bundle, or an empty one whose own `error` says why.
func load_mods() -> ModwrightBundle:
	await _take_turn()
	_last_edit = null
	error = await _load()
	if error:
		bundle = ModwrightBundle.open(Layout.bundle())
	_is_busy = false
	loaded.emit(bundle)
	return bundle


## What a player should be told after loading, as plain text. Empty if all is well.
func reasons() -> PackedStringArray:
	var lines: PackedStringArray = []
	if error:
		lines.append(error.message)
	if bundle and bundle.error:
		lines.append(bundle.error.message)
	for finding: Dictionary in findings:
		if finding["severity"] == "error" or finding["code"] == "dependency-skipped":
			var source: String = finding["mod"] if finding["mod"] else finding["file"].get_file()
			var line := "%s: %s" % [source, finding["message"]] if source else str(finding["message"])
			lines.append((line + "\n" + finding["help"]).strip_edges())
	return lines


## Every installed mod but base, as `modwright mods list` gives it: `{mods, findings, error}`.
## The findings are those of no listed mod, such as a damaged list.
func list() -> Dictionary:
	var process := _last_edit
	if process == null:
		process = await _run_mods("list", [])
	var listed: Array[Dictionary] = []
	var others := process.findings.duplicate()
	for mod: Dictionary in process.answer.get("mods", []):
		if not mod["is_base"]:
			listed.append(mod)
			continue
		# Such as a player's mod that calls itself base.
		for finding: Dictionary in Process.read_findings(mod["diagnostics"]):
			if finding["severity"] == "error":
				others.append(finding)
	return {"mods": listed, "findings": others, "error": process.failure()}


## Saves the choice and loads again. Returns why it was refused, or null.
func set_enabled(mod: String, is_on: bool) -> ModwrightError:
	return await _change("enable" if is_on else "disable", [mod])


## `value` is an int, a bool or one of the setting's words.
func set_setting(mod: String, setting: String, value: Variant) -> ModwrightError:
	return await _change("set", [mod, setting, str(value)])


func _change(action: String, operands: PackedStringArray) -> ModwrightError:
	var process := await _run_mods(action, operands)
	if process.ok:
		await load_mods()
		_last_edit = process
	return process.failure()


func _run_mods(action: String, operands: PackedStringArray) -> Process:
	if bundle == null:
		await load_mods()
	await _take_turn()
	var process := Program.start(
		program, PackedStringArray(["mods", action]) + _flags(), operands, time_limit
	)
	await process.finish()
	_is_busy = false
	return process


## Two runs at once would write the same files.
func _take_turn() -> void:
	while _is_busy:
		await (Engine.get_main_loop() as SceneTree).process_frame
	_is_busy = true


func _load() -> ModwrightError:
	findings = []
	was_reused = false
	if not FileAccess.file_exists(program):
		return Words.error("program-missing")
	var stamp := _stamp()
	was_reused = _reuse(stamp)
	if was_reused:
		return null
	var status := _prepare()
	if status != OK:
		return Words.error("cannot-write", [ProjectSettings.globalize_path(cache), error_string(status)])

	var command: PackedStringArray = ["build", "--skip-broken", "--portable", "--force"]
	command.append_array(["--output", ProjectSettings.globalize_path(cache.path_join("bundle.json"))])
	command.append_array(["--lock", ProjectSettings.globalize_path(cache.path_join("modwright.lock"))])
	var process := Program.start(program, command + _flags(), [], time_limit)
	await process.finish()
	if not process.ok:
		return process.failure()
	bundle = ModwrightBundle.open(cache.path_join("bundle.json"))
	if bundle.error:
		return bundle.error
	findings = process.findings
	var report := {"stamp": stamp, "fingerprint": bundle.fingerprint, "findings": findings}
	# If this is lost, the next start only builds again.
	Folders.write(cache.path_join("report.json"), JSON.stringify(report).to_utf8_buffer())
	return null


## Changes with anything that the bundle or its findings depend on.
func _stamp() -> String:
	var parts: PackedStringArray = [Words.language(), program, folder, list_path]
	parts.append_array([Folders.file_stamp(program), Folders.file_stamp(list_path)])
	for each: String in [Layout.base(), Layout.game_mods(), folder]:
		parts.append(Folders.stamp(each))
	return "\n".join(parts).sha256_text()


func _reuse(stamp: String) -> bool:
	var file := FileAccess.open(cache.path_join("report.json"), FileAccess.READ)
	var json := JSON.new()
	if file == null or json.parse(file.get_as_text()) != OK or json.data is not Dictionary:
		return false
	var report: Dictionary = json.data
	if str(report.get("stamp")) != stamp:
		return false
	var last := ModwrightBundle.open(cache.path_join("bundle.json"))
	if last.error or last.fingerprint != str(report.get("fingerprint")):
		return false
	bundle = last
	findings = Process.read_findings(report.get("findings"))
	return true


## The program cannot look into the game's pack, so it gets copies.
func _prepare() -> Error:
	# A build that is cut short must not pass for the last one.
	var status := Folders.write(cache.path_join("report.json"), [])
	if status == OK:
		status = Folders.mirror(Layout.base(), cache.path_join("base"))
	if status == OK:
		status = Folders.mirror(Layout.game_mods(), cache.path_join("game_mods"))
	DirAccess.make_dir_recursive_absolute(folder)
	return status


func _flags() -> PackedStringArray:
	var flags := Layout.load_flags(cache.path_join("base"), [cache.path_join("game_mods"), folder])
	flags.append_array(["--mod-list", ProjectSettings.globalize_path(list_path)])
	return flags
