extends SceneTree
## Prints, as JSON, what a function below finds. Its arguments: the function's name, then its own.


func _init() -> void:
	var args := Array(OS.get_cmdline_user_args())
	print(JSON.stringify(callv(args[0], [args.slice(1)])))
	quit()


func errors(paths: Array) -> Array:
	var found := []
	for path: String in paths:
		var bundle := ModwrightBundle.open(path)
		var refusals := [
			bundle.error, ModwrightRuntime.new(bundle).add("x:y"), ModwrightKit.new(bundle).start([])
		]
		found.append(refusals.map(func(error: ModwrightError) -> String: return error.code if error else ""))
	return found


func entries(args: Array) -> Dictionary:
	var bundle := ModwrightBundle.open(args[0])
	var found := {"mods": bundle.mods, "ids": {}, "entries": {}, "texts": [], "icons": {}}
	for kind in bundle.kinds():
		found["ids"][kind] = bundle.ids(kind)
		for id in bundle.ids(kind):
			found["entries"].get_or_add(kind, {})[id] = bundle.entry(kind, id)
			if bundle.icon(kind, id):
				found["icons"][id] = [bundle.icon(kind, id).get_width(), bundle.icon(kind, id).get_height()]
			for language: String in args.slice(1):
				bundle.language = language
				for field: String in (
					["name", "desc"] + (["a.name", "b.desc"] if bundle.entry(kind, id).has("a") else [])
				):
					found["texts"].append([kind, id, field, language, bundle.text(kind, id, field)])
	return found


## Draws a picture in each format that Godot can write, into a folder.
func pictures(args: Array) -> Array:
	var image := Image.create(3, 2, false, Image.FORMAT_RGB8)
	var stem: String = args[0].path_join("a")
	return [
		image.save_png(stem + ".png"),
		image.save_jpg(stem + ".jpg"),
		image.save_jpg(stem + ".jpeg"),
		image.save_webp(stem + ".webp"),
	]


## The states after a few events, as Godot itself would save them.
func saves(args: Array) -> Dictionary:
	var bundle := ModwrightBundle.open(args[0])
	var facts: Dictionary = JSON.parse_string(args[1])
	var items := args.slice(2)
	var run := ModwrightRuntime.new(bundle)
	var kit := ModwrightKit.new(bundle)
	var camp := ModwrightCamp.new(bundle)
	camp.come_home(100)
	camp.buy("life_temper")
	kit.start(items, {"base:hazard_sense": {"wrong_flag_refund": 2}})
	for item: String in items:
		run.add(item)
	for event: String in ["battle_start", "round_start", "safe_opened", "flag_placed"]:
		run.emit(event, facts)
		kit.emit(event, facts)
	return {"runtime": run.state(), "kit": kit.state(), "camp": camp.profile, "projection": camp.project()}


## How many commands come when each sets off the event again, once or twice.
func cascades(args: Array) -> Array:
	var counts := []
	for times: int in [1, 2]:
		var run := ModwrightRuntime.new(ModwrightBundle.open(args[0]))
		run.add(args[1])
		var commands := []
		var again := func(command: Dictionary) -> void:
			commands.append(command)
			for _each in times:
				run.emit(args[2])
		run.commanded.connect(again)
		run.emit(args[2])
		run.commanded.disconnect(again)
		counts.append(commands.size())
	return counts
