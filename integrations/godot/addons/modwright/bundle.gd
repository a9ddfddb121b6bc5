class_name ModwrightBundle
extends RefCounted
## The game's content with its mods, as [code]modwright build[/code] wrote it.
##
## It is only ever read as data. Opening checks the game's terms; an entry is checked when it is used.

const Carried := preload("rules/carried.gd")
const Shape := preload("rules/shape.gd")
const Terms := preload("rules/terms.gd")
const Wording := preload("wording.gd")

## The newest format that this add-on reads.
const FORMAT := 1
const _MOD := {"id": TYPE_STRING, "version": TYPE_STRING, "name": TYPE_STRING, "sha256": TYPE_STRING}
const _HEAD := {
	"fingerprint": TYPE_STRING,
	"mods": [_MOD],
	"game": Terms.GAME,
	"ranges": {"*": Shape.RANGE},
	"limits": {"*": TYPE_INT},
}
const _TABLES := {"*": TYPE_DICTIONARY}
const _BODY := {
	"content": _TABLES,
	"order": {"*": TYPE_ARRAY},
	"renames": _TABLES,
	"rules": _TABLES,
	"translations": _TABLES,
	"text": _TABLES,
}

## Null, or why it could not be opened: [code]bundle-missing[/code], [code]bundle-damaged[/code] or
## [code]bundle-newer[/code]. It then answers as an empty bundle would.
var error: ModwrightError
## Equal for equal content.
var fingerprint := ""
var game_id := ""
## The id, version, name and sha256 of each mod, in load order.
var mods: Array[Dictionary] = []
## The language of [method text], such as "zh-CN". While it is empty, the game's locale is used.
var language := ""
## The game's words, for the add-on's own use.
var terms := Terms.new()

var _data := {"content": {}, "order": {}, "renames": {}, "rules": {}, "translations": {}, "text": {}}
var _asset_folder := ""
var _icons := {}


## Reads a bundle's file. Look at [member error] next.
static func open(path: String) -> ModwrightBundle:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		var absent := ModwrightBundle.new()
		absent.error = Wording.error("bundle-missing", {"path": path})
		return absent
	return from_text(file.get_as_text(), path.get_basename() + ".assets")


## Reads a bundle's JSON. [param asset_folder] is where its assets are.
static func from_text(json_text: String, asset_folder: String = "") -> ModwrightBundle:
	var bundle := ModwrightBundle.new()
	var json := JSON.new()
	bundle._asset_folder = asset_folder
	bundle.error = bundle._take(json.data if json.parse(json_text) == OK else null)
	return bundle


## The kinds that have entries.
func kinds() -> PackedStringArray:
	return PackedStringArray(_data["content"].keys())


## A kind's full ids, in the game's order.
func ids(kind: String) -> PackedStringArray:
	return PackedStringArray(_data["order"].get(kind, []))


## The full id that an id has today, following renames. A bare id is base's.
func current_id(kind: String, id: String) -> String:
	var full_id := id if ":" in id else "base:" + id
	var renamed: Variant = Shape.at(_data, ["renames", kind, full_id])
	return renamed if renamed is String else full_id


func has(kind: String, id: String) -> bool:
	return _find("content", kind, id) is Dictionary


## Whether there is such an entry, and its kind has rules.
func can_carry(kind: String, id: String) -> bool:
	return _find("rules", kind, id) != null


## A copy of an entry, shaped like its TOML, with whole numbers as ints. Empty if there is none.
func entry(kind: String, id: String) -> Dictionary:
	return Shape.with_ints(_find("content", kind, id)) if has(kind, id) else {}


## An entry's "name", "desc" or a nested one such as "a.name", translated. For an unknown id, the id.
## Mods write it, so escape it before you put it in BBCode.
func text(kind: String, id: String, field: String = "name") -> String:
	if not has(kind, id):
		return id
	var full_id := current_id(kind, id)
	var card_language := _best_language(_data["text"].keys())
	var translation := _best_language(_data["translations"].keys())
	var places := [
		["text", card_language, kind, full_id, field, "shown"],
		["translations", translation, kind, full_id, field],
		["content", kind, full_id] + Array(field.split(".")),
	]
	for path: Array in places:
		var found: Variant = Shape.at(_data, path)
		if found is String and found:
			return found
	return full_id.substr(full_id.find(":") + 1)


## The file of the asset that an entry's field names; empty if there is none. Never give it to load().
func asset_path(kind: String, id: String, field: String) -> String:
	var path: Variant = _asset(kind, id, field).get("path")
	if path is not String or path.is_absolute_path() or ".." in path.replace("\\", "/").split("/"):
		return ""
	return _asset_folder.path_join(path)


## That asset's bytes; empty if the file is missing, or is not the one that was checked.
func asset_bytes(kind: String, id: String, field: String) -> PackedByteArray:
	var path := asset_path(kind, id, field)
	if not path or FileAccess.get_sha256(path) != str(_asset(kind, id, field).get("sha256")):
		return PackedByteArray()
	return FileAccess.get_file_as_bytes(path)


## An entry's picture; null if it has none that can be read.
func icon(kind: String, id: String, field: String = "icon") -> Texture2D:
	var path := asset_path(kind, id, field)
	if not _icons.has(path):
		_icons[path] = _texture(asset_bytes(kind, id, field), path.get_extension().to_lower())
	return _icons[path]


## For the add-on's own use: an entry of one of the bundle's tables; empty unless it has that shape.
func part(path: Array, shape: Dictionary) -> Dictionary:
	var found: Variant = Shape.with_ints(Shape.at(_data, path))
	return found if Shape.fits(found, shape) else {}


## For the add-on's own use: what an entry brings to play; empty if that is damaged.
func rule_set(kind: String, id: String) -> Dictionary:
	var found := part(["rules", kind, id], Carried.RULE_SET)
	if found.is_empty():
		return {}
	var keyed := Terms.table_of(found.get("keyed", []))
	if not terms.keyed_values_fit(keyed):
		return {}
	var every_resets: String = terms.kinds.get(kind, {}).get("every_resets", "")
	return found.merged({"source": id, "kind": kind, "keyed": keyed, "every_resets": every_resets}, true)


func _take(data: Variant) -> ModwrightError:
	var format: Variant = Shape.with_ints(Shape.at(data, ["format"]))
	if format is int and format > FORMAT:
		return Wording.error("bundle-newer", {"format": format})
	if format is not int or format != FORMAT or not Shape.fits(data, _BODY):
		return Wording.error("bundle-damaged")
	var head := {}
	for key: String in _HEAD:
		head[key] = Shape.with_ints(data.get(key))
	if not Shape.fits(head, _HEAD):
		return Wording.error("bundle-damaged")
	_data = data
	fingerprint = head["fingerprint"]
	game_id = head["game"].get("id", "")
	mods.assign(head["mods"])
	terms.take(head["game"], head["ranges"], head["limits"])
	return null


func _find(table: String, kind: String, id: String) -> Variant:
	return Shape.at(_data, [table, kind, current_id(kind, id)])


func _asset(kind: String, id: String, field: String) -> Dictionary:
	var name: Variant = Shape.at(_find("content", kind, id), Array(field.split(".")))
	var listed: Variant = Shape.at(_data, ["assets", name]) if name is String else null
	return listed if listed is Dictionary else {}


func _texture(bytes: PackedByteArray, extension: String) -> Texture2D:
	var image := Image.new()
	var readers := {
		"png": image.load_png_from_buffer,
		"jpg": image.load_jpg_from_buffer,
		"jpeg": image.load_jpg_from_buffer,
		"webp": image.load_webp_from_buffer,
		"bmp": image.load_bmp_from_buffer,
		"svg": image.load_svg_from_buffer,
	}
	if bytes.is_empty() or not readers.has(extension) or readers[extension].call(bytes) != OK:
		return null
	return ImageTexture.create_from_image(image)


## The reader's own language, else the plain one, else another region's; empty if there is none.
func _best_language(tags: Array) -> String:
	var wanted := (language if language else TranslationServer.get_locale()).replace("_", "-").to_lower()
	var family := wanted.get_slice("-", 0)
	var best := ""
	for tag: String in tags:
		if tag.to_lower() == wanted:
			return tag
		if tag.get_slice("-", 0) == family and (not best or tag == family):
			best = tag
	return best
