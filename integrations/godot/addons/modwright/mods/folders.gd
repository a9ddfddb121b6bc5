@tool
extends RefCounted
## Listing, comparing and copying whole folders, on disk or inside the game's pack.

## Larger files are compared by size, time and their end, since reading them whole would slow every start.
const LARGEST_HASHED := 1 << 20
const MOST_ENTRIES := 50000


## Every file below the folder, relative to it and sorted. Hidden files and Godot's own are left out.
## Listing stops after MOST_ENTRIES names, which links that form a circle would pass.
static func files(folder: String) -> PackedStringArray:
	var found: PackedStringArray = []
	_walk(folder, found)
	found.sort()
	return found


## Text that changes whenever a file below the folder does.
static func stamp(folder: String) -> String:
	var names: PackedStringArray = []
	if not _walk(folder, names):
		# What was not listed may have changed.
		return Crypto.new().generate_random_bytes(16).hex_encode()
	names.sort()
	var lines: PackedStringArray = []
	for name: String in names:
		lines.append("%s %s" % [file_stamp(folder.path_join(name)), name])
	return "\n".join(lines).sha256_text()


static func file_stamp(path: String) -> String:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		return "none"
	if file.get_length() <= LARGEST_HASHED:
		return FileAccess.get_sha256(path)
	# A zip ends with the checksums of its files, which differ even where a copy keeps size and time.
	file.seek_end(-LARGEST_HASHED)
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	hashing.update(file.get_buffer(LARGEST_HASHED))
	return "%d@%d %s" % [file.get_length(), FileAccess.get_modified_time(path), hashing.finish().hex_encode()]


## Makes `target` hold the files of `source` and no others.
static func mirror(source: String, target: String) -> Error:
	var status := _remove(target)
	if status != OK:
		return status
	for name: String in files(source):
		status = write(target.path_join(name), FileAccess.get_file_as_bytes(source.path_join(name)))
		if status != OK:
			return status
	return OK


static func write(path: String, data: PackedByteArray) -> Error:
	var status := DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	if status != OK:
		return status
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	return OK if file.store_buffer(data) else ERR_FILE_CANT_WRITE


## Adds the files to `found`, and returns whether that is all of them.
static func _walk(folder: String, found: PackedStringArray) -> bool:
	if folder.is_empty():
		return true
	var pending: Array[String] = [""]
	var seen := 0
	while not pending.is_empty() and seen + found.size() <= MOST_ENTRIES:
		var inside: String = pending.pop_back()
		seen += 1
		var access := DirAccess.open(folder.path_join(inside))
		if access == null:
			continue
		# Windows' hidden attribute does not hide a mod from the checker; only a leading dot does.
		access.include_hidden = true
		for name: String in access.get_files():
			if not name.begins_with(".") and name.get_extension() not in ["import", "uid"]:
				found.append(inside.path_join(name))
		for name: String in access.get_directories():
			if not name.begins_with("."):
				pending.append(inside.path_join(name))
	return pending.is_empty()


static func _remove(folder: String) -> Error:
	var parent := DirAccess.open(folder.get_base_dir())
	var access := DirAccess.open(folder)
	if access == null:
		return OK
	# A link is removed, never followed.
	if not parent.is_link(folder.get_file()):
		access.include_hidden = true
		for name: String in access.get_files():
			access.remove(name)
		for name: String in access.get_directories():
			_remove(folder.path_join(name))
	return DirAccess.remove_absolute(folder)
