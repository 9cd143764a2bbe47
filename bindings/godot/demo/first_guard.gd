extends Node2D

var guard: Node2D = Node2D.new()
var agent: WitsAgent = WitsAgent.new()


func _ready() -> void:
	add_child(WitsWorld.new())

	agent.brain = "res://guard.yaml"
	agent.faction = &"watch"
	agent.requested.connect(_on_requested)
	guard.add_child(agent)
	add_child(guard)

	var stimulus: WitsStimulus = WitsStimulus.new()
	stimulus.faction = &"thieves"
	var player: Node2D = Node2D.new()
	player.position = Vector2(384, 0)
	player.add_child(stimulus)
	add_child(player)


func _on_requested(request: WitsRequest) -> void:
	await get_tree().create_timer(0.5).timeout  # Play an animation here.
	if request.complete() and request.action == &"attack":  # False if it was cancelled meanwhile.
		var target: Node = request.args.target
		target.queue_free()
