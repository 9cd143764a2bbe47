extends "res://tests/suite.gd"
## The guard of the demo, and that of the manual.

const FirstGuard: GDScript = preload("res://first_guard.gd")


func test_the_guard_patrols_sees_chases_and_attacks() -> void:
	var agent: WitsAgent = _open_yard()
	var guard: Node = $Yard/Guard
	var player: Node = $Yard/Player
	($Yard/WitsWorld as WitsWorld).explaining = true
	await reach(guard, Vector2(6, 0))
	same(agent.get_states(), PackedStringArray(["patrol"]))
	check(agent.get_contacts().is_empty(), "the wall hides the player")

	player.set("position", at(-3, 3))
	var shout: WitsRequest = await request(&"shout")
	same(agent.get_contacts()[0].body, player)
	await until(func() -> bool: return agent.get_states().has("chase"), "it chases")
	check(not shout.is_open(), "the demo's script has completed the shout")
	same(agent.get_value("shouts"), 1)

	var attack: WitsRequest = await request(&"attack")
	check(where(guard).distance_to(where(player)) < 1.1, "it has come up to the player")
	same(attack.args, {"target": player, "damage": 10.0})
	same(agent.get_requests(), [attack])
	Input.action_press("ui_up")
	await until(func() -> bool: return not attack.is_open(), "the attack ends")
	Input.action_release("ui_up")
	same(news, ["cue alarmed", "request shout", "request attack", "cancel attack"])
	check(not attack.complete(), "a late answer is ignored")
	check(agent.why().contains("went from fight to chase"), "it says why")


func test_godots_navigation_leads_round_the_wall_and_refuses_what_is_off_the_map() -> void:
	var agent: WitsAgent = _open_yard()
	$Yard/Player.free()
	($Yard/WitsWorld as WitsWorld).set_route("round", [at(11, 0), at(40, 0)])
	agent.set_value("route", "round")
	await until(func() -> bool: return agent.get_waypoints().size() >= 3, "the path has corners")
	await reach($Yard/Guard, Vector2(11, 0))
	await until(func() -> bool: return agent.get_value("next_stop") == 1, "it rests")
	await frames(30)
	check(where($Yard/Guard).x < 11, "it gives up the stop that is off the map")


func test_a_goal_off_the_map_is_reached_when_the_map_comes_within_range() -> void:
	_open_yard()
	$Yard/Guard.free()
	var brain: String = "wits: 1\nbrain: archer\nbehavior: { move_to: { to: [20, 0], range: 6 } }"
	add_agent("Archer", write("user://archer.yaml", brain))
	await until(func() -> bool: return where($Archer).x > 13.9, "it comes within range")


func test_a_mirrored_body_faces_where_it_walks() -> void:
	add_world()
	var brain: String = "{ wits: 1, brain: walker, behavior: { move_to: [3, 0] } }"
	add_agent("Walker", write("user://walker.yaml", brain))
	$Walker.set_indexed("scale:x" if is_2d else "scale:z", -1.0)
	await reach($Walker, Vector2(3, 0))
	var eastward: float = $Walker.get_indexed("transform:x:x" if is_2d else "basis:z:x")
	check(eastward > 0.9 if is_2d else eastward < -0.9, "it faces east")


func test_the_first_guard_of_the_manual_catches_the_player() -> void:
	var scene: FirstGuard = FirstGuard.new()
	add_child(scene)
	await until(func() -> bool: return scene.get_child_count() == 2, "the player is caught")
	check(scene.guard.position.x > 340, "the guard has walked there")


func _open_yard() -> WitsAgent:
	var yard: PackedScene = load("res://yard_2d.tscn" if is_2d else "res://yard_3d.tscn")
	add_child(yard.instantiate())
	var agent: WitsAgent = $Yard/Guard/WitsAgent
	watch(agent)
	return agent
