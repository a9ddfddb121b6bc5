@tool
extends RefCounted
## One run of the `modwright` program, and the JSON object that it printed.

const Words := preload("words.gd")

const MOST_OUTPUT := 32 << 20
const CHUNK := 1 << 16

## Null if the program answered, even with a refusal.
var error: ModwrightError
## Whether it answered that it had done what was asked.
var ok := false
var answer := {}
## The answer's diagnostics, each with `code`, `severity`, `message`, `help`, `mod`, `file` and `line`.
var findings: Array[Dictionary] = []

var _pid := -1
var _stdout: FileAccess
var _stderr: FileAccess
var _output: PackedByteArray = []
var _complaints: PackedByteArray = []
var _time_limit: float
var _deadline: int


func _init(program: String, arguments: PackedStringArray, time_limit: float) -> void:
	if program.is_empty() or not FileAccess.file_exists(program):
		error = Words.error("program-missing")
		return
	# `OS.execute` would pass the arguments through a shell.
	var started := OS.execute_with_pipe(program, arguments, false)
	if started.is_empty():
		error = Words.error("program-failed", [program])
		return
	_pid = started["pid"]
	_stdout = started["stdio"]
	_stderr = started["stderr"]
	_time_limit = time_limit
	_deadline = Time.get_ticks_msec() + int(time_limit * 1000)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _pid > 0:
		OS.kill(_pid)


## Await this; the game keeps drawing meanwhile.
func finish() -> void:
	while _is_running():
		await (Engine.get_main_loop() as SceneTree).process_frame


## For where nothing can be awaited, such as an export.
func finish_blocking() -> void:
	while _is_running():
		OS.delay_msec(10)


## Why it did not do what was asked, or null.
func failure() -> ModwrightError:
	if error or ok:
		return error
	var reasons: PackedStringArray = []
	for finding: Dictionary in findings:
		if finding["severity"] == "error":
			reasons.append(finding["message"])
	return Words.error("refused", ["\n".join(reasons)], {"findings": findings})


static func read_findings(listed: Variant) -> Array[Dictionary]:
	var read: Array[Dictionary] = []
	if listed is not Array:
		return read
	for each: Variant in listed:
		if each is Dictionary:
			var finding: Dictionary = each
			for key: String in ["code", "severity", "message", "help", "mod", "file"]:
				finding[key] = finding[key] if finding.get(key) is String else ""
			var line: Variant = finding.get("line")
			finding["line"] = int(line) if line is float or line is int else 0
			read.append(finding)
	return read


func _is_running() -> bool:
	if _pid < 0:
		return false
	# Asked before reading, so that its last words are not missed.
	var has_ended := not OS.is_process_running(_pid)
	_drain(_stdout, _output)
	_drain(_stderr, _complaints)
	if has_ended:
		_read_answer(OS.get_process_exit_code(_pid))
	elif _output.size() + _complaints.size() > MOST_OUTPUT:
		error = Words.error("program-failed", [Words.say("too_much_output")])
	elif Time.get_ticks_msec() > _deadline:
		error = Words.error("program-timeout", [String.num(_time_limit).trim_suffix(".0")])
	else:
		return true
	if not has_ended:
		OS.kill(_pid)
	_pid = -1
	_stdout.close()
	_stderr.close()
	return false


## A program whose pipe is full waits until it is read.
static func _drain(pipe: FileAccess, into: PackedByteArray) -> void:
	while into.size() <= MOST_OUTPUT:
		var chunk := pipe.get_buffer(CHUNK)
		if chunk.is_empty():
			return
		into.append_array(chunk)


func _read_answer(status: int) -> void:
	var json := JSON.new()
	if status in [0, 1] and json.parse(_output.get_string_from_utf8()) == OK and json.data is Dictionary:
		answer = json.data
		ok = status == 0
		findings = read_findings(answer.get("diagnostics"))
		return
	var said := _complaints.slice(-2000).get_string_from_utf8().strip_edges()
	var last_line := said.get_slice("\n", said.count("\n"))
	var cause := last_line if last_line else Words.say("exit_status", [status])
	error = Words.error("program-failed", [cause], {"status": status, "stderr": said})
