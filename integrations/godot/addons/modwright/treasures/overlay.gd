extends RefCounted
## What items have shown of the board in play. It names tiles only: the truth stays in the board.

const Shape := preload("../rules/shape.gd")

const SAVED := {"vision?": [Shape.RANGE], "previews?": [Shape.RANGE]}

## Tiles to show as hazard or safe.
var vision: Dictionary[Vector2i, bool] = {}
## Tiles whose reward to show.
var previews: Dictionary[Vector2i, bool] = {}
## How many hazards the board holds, once an item has told; else null.
var hazard_count: Variant = null


func _init(saved: Dictionary = {}) -> void:
	for tile: Array in saved.get("vision", []):
		vision[Vector2i(tile[0], tile[1])] = true
	for tile: Array in saved.get("previews", []):
		previews[Vector2i(tile[0], tile[1])] = true
	if saved.get("hazard_count") is int:
		hazard_count = saved["hazard_count"]


## Returns false for a command that is not the overlay's.
func take(command: Dictionary) -> bool:
	match command["resource"]:
		"vision", "reward_preview":
			var shown := vision if command["resource"] == "vision" else previews
			for tile: Vector2i in command["tiles"]:
				shown[tile] = true
		"hazard_count":
			hazard_count = command["amount"]
		_:
			return false
	return true


func already_previews(command: Dictionary) -> bool:
	return command["resource"] == "reward_preview" and previews.has_all(command["tiles"])


func to_data() -> Dictionary:
	return {"vision": _listed(vision), "previews": _listed(previews), "hazard_count": hazard_count}


func _listed(shown: Dictionary) -> Array:
	var tiles := shown.keys()
	tiles.sort()
	return tiles.map(func(tile: Vector2i) -> Array: return [tile.x, tile.y])
