extends Node
## Carries out the actions of the guard that it is on, in 2D or 3D, and shows what it is doing.

@export var caption: Label

var _action: StringName = &""

@onready var _agent: WitsAgent = $WitsAgent


func _ready() -> void:
	_agent.requested.connect(_start)
	_agent.cancelled.connect(_stop)


func _process(_delta: float) -> void:
	caption.text = (
		"Arrow keys move you. The guard: %s %s" % ["/".join(_agent.get_states()), _action]
	)


func _start(request: WitsRequest) -> void:
	_action = request.action
	await get_tree().create_timer(0.4 if request.action == &"shout" else 1.5).timeout
	if request.complete():
		_stop(request)


func _stop(_request: WitsRequest) -> void:
	_action = &""
