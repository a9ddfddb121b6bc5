extends RefCounted
## Bounds the events that commands cause, so that rules which set each other off cannot hang the game.

const MAX_DEPTH := 16
const MAX_EVENTS := 2000

## How many lists of commands are being carried out, one within another.
var depth := 0
var _events := 0


## Counts an event, and tells whether it is still heard.
func allows_event() -> bool:
	if depth == 0:
		return true
	_events += 1
	return depth < MAX_DEPTH and _events <= MAX_EVENTS


func enter() -> void:
	if depth == 0:
		_events = 0
	depth += 1


func leave() -> void:
	depth -= 1
