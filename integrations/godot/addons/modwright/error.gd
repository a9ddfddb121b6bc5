class_name ModwrightError
extends RefCounted
## Why something failed. A call that can fail returns one of these, or null if all went well.

## A word for your code to test, such as "bundle-missing".
var code: String
## A sentence to show.
var message: String
## The values that the message speaks of, for a game that words it itself.
var details: Dictionary


func _init(error_code: String, error_message: String, error_details: Dictionary = {}) -> void:
	code = error_code
	message = error_message
	details = error_details


func _to_string() -> String:
	return "%s: %s" % [code, message]
