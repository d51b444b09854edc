extends Node3D
## Follows the script of ../README.md, on a bus of its own. The camera faces +x, so +z is at its right.

var capture: AudioEffectCapture = AudioEffectCapture.new()
var file: FileAccess = FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE)
var loops: int = 0

@onready var music: KeyonPlayer = $Music


func _init() -> void:
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Music")
	capture.buffer_length = 4.0
	AudioServer.add_bus_effect(1, capture)


func _process(_delta: float) -> void:
	file.store_buffer(capture.get_buffer(capture.get_frames_available()).to_byte_array())


func _on_section_started(section: String, _beat: float, frame: int) -> void:
	print("section %s %d" % [section, frame])


func _on_looped(_beat: float, _frame: int) -> void:
	loops += 1
	if loops == 2:
		music.enter_section("danger", KeyonPlayer.BAR)
	elif loops == 5 and OS.get_cmdline_user_args().has("packed"):
		# A pack cannot be written to, so the resource is given the other bank's content.
		music.bank.data = load("res://next.kob").data
	elif loops == 5:
		DirAccess.copy_absolute("res://next.kob", "res://bank.kob")


func _on_cue_reached(cue: String, _beat: float, _frame: int) -> void:
	if cue != "reloaded":
		return
	print("reloaded")
	music.stop_song()
	$Hum.play()
	await get_tree().create_timer(1.0).timeout

	# Freeing the node releases its loop, the only play so far.
	$Hum.free()
	while music.is_sound_playing(1):
		await get_tree().process_frame
	file.flush()
	get_tree().quit()
