extends "res://tests/suite.gd"
## Nodes are set up in any order and moved about, and scenes are swapped.


func test_an_agent_with_no_world_says_so() -> void:
	add_dog()
	await frames(5)
	expect_error("add a WitsWorld")


func test_setting_the_brain_starts_the_agent_afresh() -> void:
	add_world()
	var dog: WitsAgent = add_agent("Dog", "")
	dog.brain = write("user://dog.yaml", DOG)
	await request(&"bark")
	dog.set_value("bones", 2)
	dog.brain = dog.brain
	same(dog.get_value("bones"), 0)
	await request(&"bark")
	dog.brain = "res://guard.yaml"
	await reach($Dog, Vector2(2, 0))
	same(news, ["request bark", "cancel bark", "request bark", "cancel bark"])


func test_a_file_is_one_brain_however_its_path_is_spelled() -> void:
	add_world()
	for path: String in ["guard.yaml", "res://guard.yaml", "res://tests/../guard.yaml"]:
		same(add_agent("Guard", path).get_value("health"), 100.0)


func test_reparented_nodes_remember_and_are_remembered() -> void:
	add_world()
	var dog: WitsAgent = add_dog()
	var player: Node = add_player(Vector2.ONE).get_parent()
	var cart: Node = _add_scene([])
	dog.set_value("friend", player)
	var board: Callable = func(_bark: WitsRequest) -> void:
		$Dog.reparent(cart)
		player.reparent(cart)
	dog.requested.connect(board, CONNECT_ONE_SHOT)
	await frames(5)
	same(news, ["request bark", "cancel bark", "request bark"])
	same(dog.get_value("friend"), player)
	check(not requests[0].complete() and requests[1].complete(), "only the new request is open")


func test_a_scene_that_is_set_aside_with_its_world_goes_on_later() -> void:
	var dog: WitsAgent = add_dog()
	var world: WitsWorld = add_world()
	var level: Node = _add_scene([world, $Dog])
	dog.set_value("bones", 2)
	await request(&"bark")
	remove_child(level)
	var save: PackedByteArray = world.save()
	await frames(5)
	add_child(level)
	await request(&"bark")
	same(dog.get_value("bones"), 2)
	dog.set_value("bones", 3)
	world.load(save)
	same(dog.get_value("bones"), 2)


func test_each_scene_keeps_to_its_own_world() -> void:
	_add_scene([add_world(), add_player(Vector2(4, 0)).get_parent()])
	var second: Node = _add_scene(
		[add_world(), add_agent("Guard", "res://guard.yaml").get_parent()]
	)
	await frames(20)
	same(news, [])
	add_player(Vector2(4, 0)).get_parent().reparent(second)
	await request(&"shout")


func test_an_agent_whose_world_has_left_the_tree_joins_the_next() -> void:
	var world: WitsWorld = add_world()
	add_dog()
	await request(&"bark")
	remove_child(world)
	add_world()
	await request(&"bark")
	world.free()
	await frames(2)
	same(news, ["request bark", "cancel bark", "request bark"])


func test_the_next_world_takes_over_the_inspectors_port() -> void:
	var first: WitsWorld = add_world()
	var port: int = first.listen(0)
	first.inspector_port = port
	await frames(2)
	first.queue_free()
	var second: WitsWorld = WitsWorld.new()
	second.inspector_port = port
	add_child(second)
	await frames(3)
	same(add_world().listen(port), 0)
	expect_error("cannot listen on port")
	remove_child(second)
	same(add_world().listen(port), port)
	second.free()


func test_a_save_leaves_out_a_node_that_has_just_been_freed() -> void:
	var world: WitsWorld = add_world()
	add_dog().get_parent().free()
	world.load(world.save())
	same(world.get_unclaimed(), PackedStringArray())


## Builds a scene out of the tree from these children, and adds it whole.
func _add_scene(children: Array[Node]) -> Node:
	var scene: Node = ClassDB.instantiate("Node2D" if is_2d else "Node3D")
	for child: Node in children:
		remove_child(child)
		scene.add_child(child)
	add_child(scene)
	return scene
