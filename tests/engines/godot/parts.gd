extends SceneTree
## Checks what the script of ../README.md does not reach: streams, files, the inspector, 2D, and the other calls.

var bank: KeyonBank = load("res://bank.kob")
var failures: int = 0


func _initialize() -> void:
	await process_frame
	check_files()
	check_stream()
	check_inspector()
	check_calls()
	await check_2d_and_pause()
	print("parts checked")
	quit(failures)


func expect(holds: bool, what: String) -> void:
	if not holds:
		failures += 1
		printerr("FAILED: " + what)


func mix(stream: AudioStream, frames: int) -> PackedVector2Array:
	var playback: AudioStreamPlayback = stream.instantiate_playback()
	var heard: PackedVector2Array = []
	playback.start()
	for block: int in range(0, frames, 512):
		heard += playback.mix_audio(1.0, 512)
	return heard


## Each looping file of `keyon build --for godot` repeats after just its loop's length, over two seams.
func check_files() -> void:
	var manifest: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://audio/manifest.json"))
	var items: Array = manifest.songs + manifest.sounds + [manifest.songs[0].sections[1].audio]
	for item: Dictionary in items:
		for path: String in item.files:
			var start: int = item.loop.start_frame
			var length: int = item.loop.length_frames
			var heard: PackedVector2Array = mix(load("res://audio/" + path), start + 3 * length + 2)
			var peak: float = 0.0
			var worst: float = 0.0
			# Godot's resampler is two frames late, and looks two back.
			for frame: int in range(start + 4, start + 2 * length):
				peak = maxf(peak, heard[frame].length())
				worst = maxf(worst, heard[frame].distance_to(heard[frame + length]))
			expect(peak > 0.05 and worst < 0.0001, "%s repeats exactly, not within %f" % [path, worst])
			if path.ends_with(".wav"):
				expect(load("res://audio/" + path).format == AudioStreamWAV.FORMAT_16_BITS, path + " is not compressed")


func check_stream() -> void:
	var stream: KeyonStream = KeyonStream.new()
	stream.bank = bank
	stream.song = "main"
	var heard: PackedByteArray = mix(stream, 144000).to_byte_array().slice(0, 8 * 144000)
	var exported: PackedByteArray = FileAccess.get_file_as_bytes(OS.get_cmdline_user_args()[0])
	expect(heard == exported.slice(-8 * 240000, -8 * 96000), "a stream has the samples of the export")
	expect(stream.get_length() == 1.0, "a stream has its song's length")


func offered(object: Object, property: String) -> String:
	for info: Dictionary in object.get_property_list():
		if info.name == property and info.hint == PROPERTY_HINT_ENUM_SUGGESTION:
			return info.hint_string
	return ""


func check_inspector() -> void:
	var player: KeyonPlayer = KeyonPlayer.new()
	player.bank = bank
	player.song = "main"
	expect(offered(player, "song") == "main" and offered(player, "section") == "calm,danger", "a player's names")
	expect(offered(player, "bus") == "Master", "the buses")
	player.free()
	for node: Node in [KeyonSound2D.new(), KeyonSound3D.new()]:
		node.bank = bank
		expect(offered(node, "sound") == "hum", "a sound's names")
		node.free()


func check_calls() -> void:
	var player: KeyonPlayer = KeyonPlayer.new()
	player.bank = bank
	var other: KeyonBank = load("res://next.kob")
	expect(player.add_bank(other) and player.crossfade_to("main", 1.0) and player.seek_song(0.5), "songs")
	expect(player.set_tempo_scale(2.0) and player.set_layer("lead", 0.5) and player.play_stinger("main"), "steering")
	expect(player.duck_music(6.0) and player.set_music_low_pass(500.0, 1.0) and player.set_limiter(true), "the mix")
	var state: String = player.save_music()
	expect(player.remove_bank(other) and player.get_playing_song() == "main", "the first bank's song goes on")
	expect(player.stop_song() and player.restore_music(state), "a saved state")
	expect(player.get_beat_in_bar() == 2.0 and player.get_bpm() == 480.0, "the position")

	var play: int = player.play_sound_on_next("hum")
	expect(player.is_sound_playing(play) and player.adjust_sound(play, 0.5) and not player.stop_sound(99), "plays")
	expect(player.pause_group("default") and player.set_group_volume("default", 0.5), "groups")
	player.free()


## The loudest frame on each side, once the last change has settled.
func listen(capture: AudioEffectCapture) -> Vector2:
	await create_timer(0.4).timeout
	capture.clear_buffer()
	while capture.get_frames_available() < 4800:
		await process_frame
	var peak: Vector2 = Vector2.ZERO
	for frame: Vector2 in capture.get_buffer(4800):
		peak = peak.max(frame.abs())
	return peak


func check_2d_and_pause() -> void:
	var capture: AudioEffectCapture = AudioEffectCapture.new()
	capture.buffer_length = 2.0
	AudioServer.add_bus_effect(0, capture)
	var hum: KeyonSound2D = KeyonSound2D.new()
	hum.bank = bank
	hum.sound = "hum"
	hum.panning = 1.0
	hum.autoplay = true
	root.add_child(hum)
	var left: Vector2 = await listen(capture)
	expect(left.x > 0.05 and left.y < 0.001, "a sound at the left edge, with no player, is on the left: %s" % left)

	paused = true
	expect(await listen(capture) == Vector2.ZERO, "it pauses with the tree")
	paused = false
	hum.position = root.get_visible_rect().size
	var right: Vector2 = await listen(capture)
	expect(right.y > 0.05 and right.x < 0.001, "it follows its node: %s" % right)
	hum.free()
	expect(await listen(capture) == Vector2.ZERO, "its loop ends with its node")
