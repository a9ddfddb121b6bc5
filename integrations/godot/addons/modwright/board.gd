class_name ModwrightBoard
extends RefCounted
## The questions that treasures ask of a game's board. Extend it, and give it to [member ModwrightKit.board].
##
## A tile is counted from (0, 0) at the top left.

var width := 0
var height := 0


func is_open(_tile: Vector2i) -> bool:
	return false


func is_hazard(_tile: Vector2i) -> bool:
	return false


## The type of the reward under a tile; empty if it has none.
func reward(_tile: Vector2i) -> String:
	return ""
