@tool
extends RefCounted
## What the start-up, the menu and the editor say. A game's own translation of `modwright.KEY` comes first.

const ENGLISH: Dictionary[String, String] = {
	"program-missing": "The modwright program is not here, so only the game's own content is loaded.",
	"program-failed": "The modwright program failed: %s",
	"program-timeout": "The modwright program did not answer within %s seconds, and was stopped.",
	"refused": "%s",
	"cannot-write": "Cannot write to %s: %s",
	"exit_status": "it ended with status %d and gave no answer",
	"too_much_output": "it printed without end",
	"title": "Mods",
	"checking": "Checking mods…",
	"no_mods": "No mods yet. Put a mod's zip into the mod folder, and choose Reload.",
	"counts": "Loaded: %d of %d.",
	"loaded": "Loaded",
	"not_loaded": "Not loaded",
	"off": "Off",
	"more": "… and %d more.",
	"open_folder": "Open mod folder",
	"reload": "Reload",
	"close": "Close",
	"check": "Check",
	"build": "Build bundle",
	"place": "File and line",
	"code": "Code",
	"message": "Finding",
	"panel_hint": "Checks %s and %s. Double-click a finding to open its line.",
	"summary": "Errors: %d, warnings: %d.",
	"built": "Built %s.",
	"editor_no_program":
	"The modwright program was not found. Put it on the PATH, or set Project Settings > Modwright > Paths.",
	"export_failed": "The export holds no bundle, because building it failed: %s",
	"export_unchecked":
	"The modwright program was not found, so %s is exported as it is, and may be out of date.",
}
const CHINESE: Dictionary[String, String] = {
	"program-missing": "这里没有 modwright 程序，所以只加载了游戏自带的内容。",
	"program-failed": "modwright 程序运行失败：%s",
	"program-timeout": "modwright 程序在 %s 秒内没有回应，已被终止。",
	"refused": "%s",
	"cannot-write": "无法写入 %s：%s",
	"exit_status": "它以状态 %d 退出，没有给出结果",
	"too_much_output": "它不停地输出内容",
	"title": "模组",
	"checking": "正在检查模组…",
	"no_mods": "还没有模组。把模组的 zip 放进模组文件夹，再点“重新加载”。",
	"counts": "已加载 %d 个，共 %d 个。",
	"loaded": "已加载",
	"not_loaded": "未加载",
	"off": "已关闭",
	"more": "……另有 %d 条。",
	"open_folder": "打开模组文件夹",
	"reload": "重新加载",
	"close": "关闭",
	"check": "检查",
	"build": "构建内容包",
	"place": "文件和行",
	"code": "代码",
	"message": "问题",
	"panel_hint": "检查 %s 和 %s。双击一条问题可以打开所在的行。",
	"summary": "错误 %d 个，警告 %d 个。",
	"built": "已构建 %s。",
	"editor_no_program": "找不到 modwright 程序。请把它放进 PATH，或在“项目设置 > Modwright > Paths”里指定。",
	"export_failed": "导出的游戏里没有内容包，因为构建失败了：%s",
	"export_unchecked": "找不到 modwright 程序，所以 %s 按原样导出，它可能已经过时。",
}


## The editor's language in the editor, else the game's, as a tag such as zh-CN.
static func language() -> String:
	var in_editor := Engine.is_editor_hint()
	var locale := TranslationServer.get_tool_locale() if in_editor else TranslationServer.get_locale()
	return locale.get_slice("@", 0).replace("_", "-")


static func say(key: String, values := []) -> String:
	var own_key := "modwright." + key
	var pattern := String(TranslationServer.translate(own_key))
	if pattern == own_key:
		pattern = CHINESE[key] if language().begins_with("zh") else ENGLISH[key]
	return pattern % values


static func error(code: String, values := [], details := {}) -> ModwrightError:
	return ModwrightError.new(code, say(code, values), details)
