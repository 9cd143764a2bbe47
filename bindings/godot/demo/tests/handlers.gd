extends "res://tests/suite.gd"
## Handlers call back into the world, and nodes come and go.


class Hoarder:
	extends WitsAgent

	func _ready() -> void:
		set_value("bones", 9)


class Park:
	extends WitsWorld

	var frames: int = 0

	func _physics_process(_delta: float) -> void:
		frames += 1


func test_scripts_may_extend_the_nodes() -> void:
	var park: Park = Park.new()
	add_child(park)
	var dog: Hoarder = Hoarder.new()
	dog.brain = write("user://dog.yaml", DOG)
	watch(dog)
	add_body("Dog", dog, Vector2.ZERO)
	await request(&"bark")
	same(dog.get_value("bones"), 9)
	check(park.frames > 0, "the script's own physics process runs too")


func test_a_handler_may_call_back_in() -> void:
	var world: WitsWorld = add_world()
	var dog: WitsAgent = add_dog()
	var meddle: Callable = func(bark: WitsRequest) -> void:
		dog.set_value("bones", 4)
		dog.faction = &"strays"
		world.explaining = true
		world.reload()
		bark.complete()
		add_dog("Pup")
		world.load(world.save())
	dog.requested.connect(meddle, CONNECT_ONE_SHOT)
	await frames(5)
	same(dog.get_value("bones"), 4)
	same(dog.faction, &"strays")
	same(news, ["request bark", "request bark", "request bark"])


func test_a_handler_may_free_its_own_agent_and_another() -> void:
	add_world()
	var dog: WitsAgent = add_dog()
	add_dog("Pup")
	var free_both: Callable = func(_bark: WitsRequest) -> void:
		$Pup.free()
		$Dog.queue_free()
	dog.requested.connect(free_both)
	dog.cancelled.connect(func(bark: WitsRequest) -> void: same(bark.complete(), false))
	await frames(3)
	same(news, ["request bark", "cancel bark"])
	same(get_child_count(), 1)


func test_a_handler_may_free_its_own_agent_at_once() -> void:
	add_world()
	add_dog().requested.connect(func(_bark: WitsRequest) -> void: $Dog.free())
	add_dog("Pup")
	await frames(3)
	same(news, ["request bark", "cancel bark", "request bark"])


func test_a_handler_may_free_the_world_and_agents_join_the_next() -> void:
	var world: WitsWorld = add_world()
	var dog: WitsAgent = add_dog()
	dog.requested.connect(func(_bark: WitsRequest) -> void: world.free(), CONNECT_ONE_SHOT)
	var bark: WitsRequest = await request(&"bark")
	check(not bark.complete(), "the request has gone with its world")
	same(news, ["request bark", "cancel bark"])
	var second: WitsWorld = add_world()
	await request(&"bark")
	second.queue_free()
	add_world()
	await request(&"bark")


func test_an_agent_that_leaves_the_tree_is_cancelled_and_returns_afresh() -> void:
	add_world()
	var dog: WitsAgent = add_dog()
	var body: Node = $Dog
	dog.set_value("bones", 2)
	await request(&"bark")
	remove_child(body)
	same(news, ["request bark", "cancel bark"])
	await frames(2)
	add_child(body)
	await request(&"bark")
	same(dog.get_value("bones"), 0)


func test_an_agent_joins_the_world_that_it_names() -> void:
	add_world()
	var player: WitsStimulus = WitsStimulus.new()
	player.world = add_world()
	player.faction = &"thieves"
	add_body("Other", player, Vector2(4, 0))
	add_agent("Guard", "res://guard.yaml")
	await frames(10)
	same(news, [])
	add_player(Vector2(4, 0))
	await request(&"shout")
