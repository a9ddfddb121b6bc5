extends RefCounted
## From an effect to the resources that it writes. Four effects read the board, which data cannot say.

const HANDLED: Array[String] = ["reveal_tiles", "safe_dig", "mine_count_preview", "preview_rewards"]


static func command(resource: String, amount: int, tiles: Array[Vector2i], source: String) -> Dictionary:
	return {"resource": resource, "amount": amount, "tiles": tiles, "source": source}


## Row by row.
static func tiles_in(area: Rect2i) -> Array[Vector2i]:
	var tiles: Array[Vector2i] = []
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			tiles.append(Vector2i(x, y))
	return tiles


## `fired` is the machine's command, and `declared` its effect. With no target, it covers the whole board.
static func commands(
	fired: Dictionary, declared: Dictionary, board: ModwrightBoard, target: Array[Vector2i]
) -> Array[Dictionary]:
	var source: String = fired["source"]
	var tiles: Array[Vector2i] = []
	if board and (declared["spatial"] or declared["handler"]):
		var is_aimed: bool = declared["spatial"] and not target.is_empty()
		tiles = target.duplicate() if is_aimed else tiles_in(Rect2i(0, 0, board.width, board.height))
	if declared["handler"]:
		return _read_board(fired["effect"], board, tiles, source)
	var written: Array[Dictionary] = []
	var amount: Variant = fired["args"].get("amount")
	for resource: String in declared["writes"]:
		written.append(command(resource, amount if amount is int else 1, tiles, source))
	return written


static func _read_board(
	effect: String, board: ModwrightBoard, tiles: Array[Vector2i], source: String
) -> Array[Dictionary]:
	var closed: Array[Vector2i] = tiles.filter(func(tile: Vector2i) -> bool: return not board.is_open(tile))
	match effect:
		"reveal_tiles":
			return [command("vision", 0, closed, source)]
		"safe_dig":
			var safe := closed.filter(func(tile: Vector2i) -> bool: return not board.is_hazard(tile))
			return [command("dig", 0, safe, source)]
		"mine_count_preview":
			var hazards := tiles.filter(func(tile: Vector2i) -> bool: return board.is_hazard(tile))
			return [command("hazard_count", hazards.size(), [], source)]
		"preview_rewards":
			var rewards := closed.filter(func(tile: Vector2i) -> bool: return board.reward(tile) != "")
			if rewards:
				return [command("reward_preview", 0, rewards, source)]
	return []
