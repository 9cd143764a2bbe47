extends "res://tests/suite.gd"
## The calls and properties of worlds, agents and stimuli.


func test_values_of_every_type_go_in_and_come_out() -> void:
	add_world()
	var dog: WitsAgent = add_dog()
	var player: WitsStimulus = add_player(Vector2.ONE)
	var values: Dictionary[String, Variant] = {
		"bones": 3,
		"pace": 1.5,
		"tame": true,
		"mood": &"glad",
		"bed": at(2, 3),
		"friend": player.get_parent(),
	}
	for key: String in values:
		check(dog.set_value(key, values[key]), "it takes " + key)
		same(dog.get_value(key), values[key])
	player.set_value("gold", 7.0)
	same(player.get_value("gold"), 7.0)
	player.get_parent().free()
	same(dog.get_value("friend"), null)


func test_bad_input_is_refused_with_its_cause() -> void:
	var dog: WitsAgent = add_dog()
	same(dog.get_value("bones"), null)
	expect_error("not in a tree that has a WitsWorld")
	var world: WitsWorld = add_world()
	var refusals: Dictionary[String, Callable] = {
		"unknown stat or memory key `bone`": dog.set_value.bind("bone", 1),
		"holds an int, which cannot be a name": dog.set_value.bind("bones", "many"),
		"is not a number": dog.set_value.bind("bones", [1]),
		"is not in this world": dog.set_value.bind("friend", self),
		"must be finite": dog.teleport.bind(at(NAN, 0)),
		"expected a Vector2 or a Vector3": world.set_route.bind("round", [1]),
		"expected an array": world.set_route.bind("round", 1),
		"unknown brain `cat`": world.set_param.bind("cat", "pause", 1),
		"not friendly, neutral or hostile": world.set_relation.bind("a", "b", "cross"),
		"no tile level": world.set_cell.bind(Vector2i.ZERO, "wall"),
		"no such file": world.add_brain.bind("res://nowhere.yaml"),
		"not a Wits save": world.load.bind("a long line of plain text".to_utf8_buffer()),
	}
	for cause: String in refusals:
		same(refusals[cause].call(), false)
		expect_error(cause)
	var stray: WitsAgent = WitsAgent.new()
	add_child(stray)
	expect_error("must be a Node2D or a Node3D")
	stray.free()
	add_agent("Blank", "")
	await frames(2)
	expect_error("set `brain`")
	requests[0].complete()
	await request(&"bark")


func test_params_factions_visibility_and_events_reach_the_brain() -> void:
	var world: WitsWorld = add_world()
	var guard: WitsAgent = add_agent("Guard", "res://tests/elite.yaml")
	var player: WitsStimulus = add_player(Vector2(18, 0))
	world.set_param("elite", "sight_range", 2)
	await frames(20)
	world.set_param("elite", "sight_range", 20)
	player.visibility = 0
	await frames(20)
	player.visibility = 1
	player.faction = &"watch"
	await frames(20)
	same(news, [])
	player.faction = &"thieves"
	(await request(&"shout")).complete()
	await frames(5)
	same(guard.get_states()[0], "chase")
	guard.send("stand_down")
	await frames(2)
	same(guard.get_states()[0], "patrol")


func test_noises_are_heard_and_events_carry_arguments() -> void:
	var file: String = """
wits: 1
brain: owl
memory: { spot: position }
events: { tip: { at: position } }
senses: { hearing: { range: 5 } }
behavior:
  machine:
    states:
      perch:
        transitions:
          - { event: heard, to: perch, set: { spot: event.at } }
          - { event: tip, to: perch, set: { spot: event.at } }
"""
	var world: WitsWorld = add_world()
	var owl: WitsAgent = add_agent("Owl", write("user://owl.yaml", file))
	var player: WitsStimulus = add_player(Vector2(0, 8))
	var args: Dictionary[String, Variant] = {"at": at(9, 9)}
	for pair: Array in [
		[player.noise, null],
		[player.noise.bind(2), at(0, 8)],
		[world.noise.bind(at(1, 2)), at(1, 2)],
		[owl.send_with.bind("tip", args), at(9, 9)],
	]:
		var make: Callable = pair[0]
		make.call()
		await frames(3)
		same(owl.get_value("spot"), pair[1])


func test_a_route_leads_through_a_level_and_over_a_link() -> void:
	var world: WitsWorld = WitsWorld.new()
	world.level = "res://tests/room.txt"
	add_child(world)
	var guard: WitsAgent = WitsAgent.new()
	guard.brain = "res://guard.yaml"
	guard.values = {"route": "round"}
	watch(guard)
	world.set_route("round", PackedVector3Array([Vector3(6.5, 0, 1.5), Vector3(1.5, 0, 1.5)]))
	add_body("Guard", guard, Vector2(1.5, 1.5))
	await until(func() -> bool: return where($Guard).y > 4, "it goes through the door")
	await reach($Guard, Vector2(6.5, 1.5))
	world.set_cell(Vector2i(4, 4), "wall")
	world.add_link(1, "climb", at(5.5, 2.5), at(3.5, 2.5), 2)
	check(world.set_link_capacity(1, 1) and not world.set_link_locked(2, true), "one link")
	var climb: WitsRequest = await request(&"climb")
	$Guard.set("position", climb.args.to)
	climb.complete()
	await reach($Guard, Vector2(1.5, 1.5))
	check(world.remove_link(1), "the link was there")


func test_a_flyer_comes_to_its_altitude() -> void:
	var world: WitsWorld = WitsWorld.new()
	world.level = "res://tests/room.txt"
	add_child(world)
	var text: String = "{ wits: 1, brain: bat, body: { flight: { altitude: 2 } }, "
	text += "actions: { perch: {} }, "
	text += "behavior: { sequence: [ { move_to: [6.5, 1.5] }, { action: perch } ] } }"
	add_agent("Bat", write("user://bat.yaml", text), Vector2(1.5, 1.5))
	await request(&"perch")
	check(where($Bat).distance_to(Vector2(6.5, 1.5)) < 0.1, "it is over its goal")
	check(is_2d or ($Bat as Node3D).position.y > 1.9, "it is in the air")


func test_a_script_can_move_the_body_itself() -> void:
	add_world()
	var guard: WitsAgent = add_agent("Guard", "res://guard.yaml", Vector2(6, 4))
	guard.moves_body = false
	guard.turns_body = false
	await frames(5)
	same(where($Guard), Vector2(6, 4))
	check(is_same(guard.get_velocity(), at(0, -3)), "it wants to go up")
	guard.teleport(at(9, 0))
	add_player(Vector2(4, 0))
	await request(&"shout")
	check(not $Guard.get("rotation"), "it has looked round without being turned")


func test_a_pause_and_a_stun_hold_the_guard_and_a_knock_throws_it() -> void:
	add_world()
	var guard: WitsAgent = add_agent("Guard", "res://guard.yaml")
	get_tree().paused = true
	await frames(10)
	get_tree().paused = false
	guard.stun(1)
	await frames(50)
	same(where($Guard), Vector2.ZERO)
	guard.knock_back(at(0, 4), 0.5)
	await reach($Guard, Vector2(0, 2))


func test_an_agent_far_from_every_point_of_interest_thinks_less() -> void:
	var world: WitsWorld = add_world()
	var dog: WitsAgent = add_dog()
	dog.requested.connect(func(bark: WitsRequest) -> void: bark.complete())
	var player: WitsStimulus = add_player(Vector2(50, 0))
	world.set_lod_bands({20: 1.0})
	world.set_points_of_interest([$Player])
	check(await _barks_in_a_second() <= 2, "it seldom barks while the player is far")
	dog.set_lod(0)
	check(await _barks_in_a_second() >= 20, "a pinned level overrides the bands")
	dog.clear_lod()
	check(await _barks_in_a_second() <= 2, "the bands apply again")
	player.teleport(at(5, 0))
	check(await _barks_in_a_second() >= 20, "it barks often once the player is near")


func test_the_listener_answers_and_a_taken_port_is_reported() -> void:
	var port: int = add_world().listen(0)
	var window: StreamPeerTCP = StreamPeerTCP.new()
	window.connect_to_host("127.0.0.1", port)
	while window.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		window.poll()
	window.put_data("WITS 0 0.0.0\n".to_ascii_buffer())
	same(window.get_string(12), "WITS REFUSED")
	same(add_world().listen(port), 0)
	expect_error("cannot listen on port")


func _barks_in_a_second() -> int:
	await frames(30)
	requests.clear()
	await frames(60)
	return requests.size()
