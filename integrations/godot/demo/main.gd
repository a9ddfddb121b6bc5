extends Control
## Windfall's screen. Every fruit and tool on it, with its name, text and icon, comes from the bundle.

const Season := preload("season.gd")

var mods := ModwrightMods.new()
var season: Season

@onready var _board: GridContainer = %Board
@onready var _shop: VBoxContainer = %Shop
@onready var _status: Label = %Status
@onready var _news: Label = %News
@onready var _reasons: Label = %Reasons
@onready var _menu: ModwrightMenu = %Menu


func _ready() -> void:
	for tile: int in Season.SIDE * Season.SIDE:
		var button := Button.new()
		button.custom_minimum_size = Vector2(72, 72)
		button.expand_icon = true
		button.icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
		button.pressed.connect(_pick.bind(tile))
		button.mouse_entered.connect(_light_bunch.bind(tile))
		button.mouse_exited.connect(_light_bunch.bind(-1))
		_board.add_child(button)
	(%NewGame as Button).pressed.connect(_new_season)
	(%Mods as Button).pressed.connect(_menu.open.bind(mods))
	mods.loaded.connect(_on_loaded)
	mods.load_mods()


func _on_loaded(_bundle: ModwrightBundle) -> void:
	_reasons.text = "\n".join(mods.reasons())
	_new_season()


func _new_season() -> void:
	if mods.bundle == null or mods.bundle.error:
		return
	season = Season.new(mods.bundle, randi())
	season.run.commanded.connect(_tell_of_tool)
	_news.text = tr("Click a bunch of fruit. The rent is due after your last pick.")
	for row: Node in _shop.get_children():
		_shop.remove_child(row)
		row.queue_free()
	for tool: String in mods.bundle.ids("tool"):
		var button := Button.new()
		button.set_meta("tool", tool)
		button.icon = mods.bundle.icon("tool", tool)
		button.add_theme_constant_override("icon_max_width", 44)
		button.add_theme_constant_override("h_separation", 12)
		button.add_theme_font_size_override("font_size", 14)
		button.add_theme_color_override("font_disabled_color", Color(0.75, 0.78, 0.75))
		button.add_theme_color_override("icon_disabled_color", Color(1, 1, 1, 0.75))
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		button.pressed.connect(_buy.bind(tool))
		_shop.add_child(button)
	_refresh()


func _pick(tile: int) -> void:
	if season:
		_news.text = ""
		season.pick(tile)
		_refresh()
		_light_bunch(tile)


func _buy(tool: String) -> void:
	season.buy(tool)
	_refresh()


func _tell_of_tool(command: Dictionary) -> void:
	var pattern := tr("%s: coins +%d. ") if command["effect"] == "gain_coins" else tr("%s: picks +%d. ")
	_news.text += pattern % [mods.bundle.text("tool", command["source"]), command["args"]["amount"]]


func _light_bunch(tile: int) -> void:
	var lit: Array[int] = []
	if season and tile >= 0:
		lit = season.bunch(tile)
	for button: Button in _board.get_children():
		button.modulate.a = 1.0 if lit.is_empty() or button.get_index() in lit else 0.55


func _refresh() -> void:
	var figures := [season.day, Season.DAYS, season.picks, season.coins, season.rent()]
	_status.text = tr("Day %d of %d     Picks %d     Coins %d     Rent %d") % figures
	if season.state == Season.State.WON:
		_news.text = tr("The orchard is yours, with %d coins to spare!") % season.coins
	elif season.state == Season.State.LOST:
		_news.text = tr("You cannot pay the rent. Try a new game.")
	for button: Button in _board.get_children():
		var fruit := season.tiles[button.get_index()]
		var worth := [mods.bundle.text("fruit", fruit), mods.bundle.entry("fruit", fruit)["value"]]
		button.icon = mods.bundle.icon("fruit", fruit)
		button.tooltip_text = tr("%s: worth %d") % worth
		button.disabled = season.state != Season.State.PLAYING
	for button: Button in _shop.get_children():
		var tool: String = button.get_meta("tool")
		var tag := tr("yours") if tool in season.run.loadout() else tr("%d coins") % season.price(tool)
		var words := [mods.bundle.text("tool", tool), tag, mods.bundle.text("tool", tool, "desc")]
		button.text = "%s · %s\n%s" % words
		button.disabled = not season.can_buy(tool)
