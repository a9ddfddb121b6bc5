extends RefCounted
## The game's rules: five days of picking bunches of fruit, with more rent due each night.

enum State { PLAYING, WON, LOST }

const SIDE := 6
const DAYS := 5
const RENT_RISE := 10

var state := State.PLAYING
var day := 0
var coins := 0
var picks := 0
## Fruit ids, row by row from the top.
var tiles: Array[String] = []
var run: ModwrightRuntime

var _bundle: ModwrightBundle
var _random := RandomNumberGenerator.new()


func _init(bundle: ModwrightBundle, random_seed: int) -> void:
	_bundle = bundle
	_random.seed = random_seed
	run = ModwrightRuntime.new(bundle)
	for _tile: int in SIDE * SIDE:
		tiles.append(_grow())
	run.dispatch("season_start", {"day": 1}, _apply)
	_start_day()


func rent() -> int:
	return run.stat("rent", {"day": day}) + RENT_RISE * (day - 1)


## The tiles of the same fruit that touch this one, and so on.
func bunch(tile: int) -> Array[int]:
	var found: Array[int] = [tile]
	var next := 0
	while next < found.size():
		for neighbour: int in _neighbours(found[next]):
			if tiles[neighbour] == tiles[tile] and neighbour not in found:
				found.append(neighbour)
		next += 1
	return found


func pick(tile: int) -> void:
	if state != State.PLAYING:
		return
	var fruit := tiles[tile]
	var picked := bunch(tile)
	coins += picked.size() * _bundle.entry("fruit", fruit)["value"]
	picks -= 1
	run.dispatch("picked", {"day": day, "fruit": fruit, "bunch": picked.size()}, _apply)
	# From the top, so that the tiles still to go keep their places.
	picked.sort()
	for gap: int in picked:
		for above: int in range(gap, SIDE - 1, -SIDE):
			tiles[above] = tiles[above - SIDE]
		tiles[gap % SIDE] = _grow()
	if picks == 0:
		_end_day()


func price(tool: String) -> int:
	return _bundle.entry("tool", tool)["price"]


func can_buy(tool: String) -> bool:
	var carried := run.loadout()
	return state == State.PLAYING and coins >= price(tool) and carried.size() < 3 and tool not in carried


func buy(tool: String) -> void:
	if can_buy(tool) and run.add(tool) == null:
		coins -= price(tool)


## One branch for each effect in base/game.toml.
func _apply(command: Dictionary) -> void:
	match command["effect"]:
		"gain_coins":
			coins += command["args"]["amount"]
		"extra_pick":
			picks += command["args"]["amount"]


func _start_day() -> void:
	day += 1
	picks = run.stat("picks", {"day": day})
	run.dispatch("morning", {"day": day}, _apply)


func _end_day() -> void:
	if coins < rent():
		state = State.LOST
		return
	coins -= rent()
	if day == DAYS:
		state = State.WON
	else:
		_start_day()


func _grow() -> String:
	var fruits := _bundle.ids("fruit")
	var weights: PackedFloat32Array = []
	for fruit: String in fruits:
		weights.append(_bundle.entry("fruit", fruit)["weight"])
	return fruits[_random.rand_weighted(weights)]


func _neighbours(tile: int) -> Array[int]:
	var found: Array[int] = []
	if tile % SIDE > 0:
		found.append(tile - 1)
	if tile % SIDE < SIDE - 1:
		found.append(tile + 1)
	if tile >= SIDE:
		found.append(tile - SIDE)
	if tile < SIDE * (SIDE - 1):
		found.append(tile + SIDE)
	return found
