extends Node2D
## Hit the saucer. The music follows the score, and the saucer throbs on the beat.

const SHIP_SPEED: float = 400.0
const HITS_FOR_DANGER: int = 2
const HITS_TO_WIN: int = 5

var hits: int = 0
var seconds: float = 0.0

@onready var music: KeyonPlayer = $Music
@onready var ship: Polygon2D = $Ship
@onready var shot: KeyonSound2D = $Ship/Shot
@onready var saucer: Polygon2D = $Saucer
@onready var hum: KeyonSound2D = $Saucer/Hum
@onready var status: Label = $Status


func _process(delta: float) -> void:
	seconds += delta
	saucer.position.x = 400.0 + 330.0 * sin(0.7 * seconds)
	saucer.scale = saucer.scale.move_toward(Vector2.ONE, 2.0 * delta)
	var step: float = SHIP_SPEED * delta * Input.get_axis("ui_left", "ui_right")
	ship.position.x = clampf(ship.position.x + step, 20.0, 780.0)

	if Input.is_action_just_pressed("ui_accept") and hits < HITS_TO_WIN:
		fire()
	status.text = "Arrows move, and Space fires straight up.\n"
	status.text += "Hits: %d   Section: %s" % [hits, music.get_playing_section()]


func fire() -> void:
	shot.play()
	if absf(ship.position.x - saucer.position.x) > 50.0:
		return

	hits += 1
	music.play_sound("hit")
	if hits == HITS_FOR_DANGER:
		music.enter_section("danger", KeyonPlayer.BAR)
	elif hits == HITS_TO_WIN:
		music.enter_section("won", KeyonPlayer.BEAT)
		music.play_sound_on_next("death", KeyonPlayer.BEAT)
		hum.release()
		saucer.hide()


func _on_beat_started(_beat: float, _frame: int) -> void:
	saucer.scale = 1.3 * Vector2.ONE
