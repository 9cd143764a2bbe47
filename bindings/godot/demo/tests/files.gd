extends "res://tests/suite.gd"
## Hot reload and saves.

const PUP: String = "{ wits: 1, brain: pup, extends: base.yaml }"


func test_an_edited_include_is_swapped_in_and_a_broken_one_is_reported() -> void:
	write("user://base.yaml", DOG)
	var world: WitsWorld = add_world()
	world.reloaded.connect(func(brain: String, _report: String) -> void: news.append(brain))
	var pup: WitsAgent = add_agent("Pup", write("user://pup.yaml", PUP))
	pup.set_value("bones", 3)
	var bark: WitsRequest = await request(&"bark")

	write("user://base.yaml", DOG.replace("action: bark", "action: brak"))
	await frames(90)
	expect_error("base.yaml:6")
	check(bark.complete(), "the old brain runs on")
	await request(&"bark")

	news.clear()
	write("user://base.yaml", DOG.replace("bark", "howl"))
	await request(&"howl")
	same(news, ["user://pup.yaml", "cancel bark", "request howl"])
	same(pup.get_value("bones"), 3)


func test_agents_wait_for_a_broken_brain_to_be_mended() -> void:
	write("user://base.yaml", "wits: [")
	var world: WitsWorld = add_world()
	add_agent("Pup", write("user://pup.yaml", PUP))
	add_agent("Twin", "user://pup.yaml")
	add_agent("Gone", "user://pup.yaml").free()
	expect_error("base.yaml")
	write("user://base.yaml", DOG)
	world.reload()
	await frames(2)
	same(news, ["request bark", "request bark"])
	world.add_brain(write("user://copy.yaml", PUP))
	expect_error("already has a different brain named `pup`")


func test_a_load_puts_nodes_back_and_makes_open_requests_again() -> void:
	var world: WitsWorld = await _start_a_fight()
	var before: WitsRequest = requests.back()
	var place: Vector2 = where($Guard)
	var save: PackedByteArray = world.save()
	$Guard.set("position", at(-5, 5))
	($Player.get_child(0) as WitsStimulus).faction = &"watch"
	world.load(save)
	same(where($Guard), place)
	same(($Player.get_child(0) as WitsStimulus).faction, &"thieves")
	var after: WitsRequest = await request(&"attack")
	same(news, ["cancel attack", "request attack"])
	check(not before.complete() and after.complete(), "only the new request can be completed")


func test_in_a_new_scene_nodes_take_their_saved_entities() -> void:
	var world: WitsWorld = await _start_a_fight()
	add_dog()
	var place: Vector2 = where($Guard)
	var save: PackedByteArray = world.save()
	for child: Node in get_children():
		child.free()

	world = add_world()
	add_player(Vector2.ZERO)
	world.load(save)
	expect_error("has not been given")
	world.add_brain("res://guard.yaml")
	world.add_brain("user://dog.yaml")
	world.load(save)
	same(world.get_unclaimed(), PackedStringArray(["Dog", "Guard"]))
	var guard: WitsAgent = add_agent("Guard", "res://guard.yaml")
	world.despawn_unclaimed()
	same(world.get_unclaimed(), PackedStringArray())
	same((await request(&"attack")).args.target, $Player)
	same([where($Guard), where($Player), guard.get_value("shouts")], [place, Vector2(7, 0), 1])


func _start_a_fight() -> WitsWorld:
	var world: WitsWorld = add_world()
	add_agent("Guard", "res://guard.yaml")
	add_player(Vector2(7, 0))
	(await request(&"shout")).complete()
	await request(&"attack")
	await frames(5)
	news.clear()
	return world
