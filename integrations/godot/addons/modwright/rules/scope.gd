extends RefCounted
## What all of a machine's expressions share, and where they report a fault: GDScript has no exceptions.

const Terms := preload("terms.gd")
const Wording := preload("../wording.gd")

var terms: Terms
## How many carried entries have each tag.
var tags := {}
## The first fault of the call in progress.
var fault: ModwrightError


func _init(game: Terms) -> void:
	terms = game


func fail(key: String, values: Dictionary = {}) -> void:
	if fault == null:
		fault = Wording.error(key, values)


## Returns the fault, if there is one, and forgets it.
func take_fault() -> ModwrightError:
	var taken := fault
	fault = null
	return taken


## Fails for a fact of the wrong type. Those that the game does not declare are ignored.
func check_facts(facts: Dictionary) -> void:
	for name: Variant in facts:
		if terms.facts.has(name) and terms.read_fact(name, facts[name]) == null:
			fail("bad-fact", {"name": name, "value": str(facts[name])})


## The slow way to read a fact: its default, or a float as an int. After a fault it gives `stand_in`.
func read_fact(name: String, given: Variant, stand_in: Variant) -> Variant:
	if given == null:
		given = terms.facts[name].get("default")
	if given == null:
		fail("bad-fact.missing", {"name": name})
		return stand_in
	var value: Variant = terms.read_fact(name, given)
	if value == null:
		fail("bad-fact", {"name": name, "value": str(given)})
		return stand_in
	return value
