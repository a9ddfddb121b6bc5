extends RefCounted
## Refreshes of a reward pick or a shop's shelf. Temporary ones go first, then stock, then GP.

const Percents := preload("../rules/percents.gd")
const Shape := preload("../rules/shape.gd")

const SAVED := {
	"stock?": Shape.COUNT, "temporary?": Shape.COUNT, "waiting?": Shape.COUNT, "paid?": Shape.COUNT
}
const _MOST_RISES := 1000

## Lasts the adventure.
var stock: int
## For this pick or this shop only.
var temporary: int
## Granted away from a pick; they arrive with the next.
var waiting: int
## Bought at this stop.
var paid: int
## "reward", "shop" or empty.
var stop: String


func _init(saved: Dictionary) -> void:
	stock = saved.get("stock", 0)
	temporary = saved.get("temporary", 0)
	waiting = saved.get("waiting", 0)
	paid = saved.get("paid", 0)
	stop = saved["stop"] if saved.get("stop") in ["reward", "shop"] else ""


func to_data() -> Dictionary:
	var data := {"stock": stock, "temporary": temporary, "waiting": waiting, "paid": paid, "stop": null}
	if stop:
		data["stop"] = stop
	return data


func free_count() -> int:
	return temporary + (stock if stop == "reward" else 0)


## Rounded up.
func price(limits: Dictionary) -> int:
	var first: int = 0 if free_count() else limits.get("refresh_price", 0)
	var rises: Array[int] = []
	rises.resize(mini(paid, _MOST_RISES))
	rises.fill(maxi(limits.get("refresh_price_percent", 100), 0))
	return -Percents.scale([-first], rises)


func take() -> void:
	if temporary:
		temporary -= 1
	elif free_count():
		stock -= 1
	else:
		paid += 1


## Starts a stop, or leaves one. Unused temporary refreshes are lost.
func arrive(new_stop: String, free_in_a_shop: int) -> void:
	stop = new_stop
	temporary = free_in_a_shop if stop == "shop" else 0
	paid = 0
	if stop == "reward":
		temporary = waiting
		waiting = 0


func grant(amount: int, most: int) -> void:
	if stop == "reward":
		temporary = mini(temporary + amount, most)
	else:
		waiting = mini(waiting + amount, most)
