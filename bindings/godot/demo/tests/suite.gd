extends Node
## What tests build their scenes and make their checks with. Places are in units on the ground.

const DOG: String = """
wits: 1
brain: dog
memory: { bones: int, pace: 0.5, tame: false, mood: name, bed: position, friend: entity }
actions: { bark: {} }
behavior: { action: bark }
"""

var is_2d: bool
## The errors that no test has yet expected.
var errors: Array[String]
## The signals of every agent that is watched.
var news: Array[String] = []
var requests: Array[WitsRequest] = []


func check(holds: bool, what: String) -> void:
	if not holds:
		push_error("expected that ", what)


func same(found: Variant, expected: Variant) -> void:
	check(typeof(found) == typeof(expected) and found == expected, "%s is %s" % [found, expected])


func expect_error(text: String) -> void:
	if errors.size() == 1 and errors[0].contains(text):
		errors.clear()
	else:
		push_error("expected one error with ", text)


func frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame


func until(is_done: Callable, what: String) -> void:
	for _frame: int in 1200:
		await frames(1)
		if is_done.call():
			return
	check(false, what)


func at(x: float, z: float) -> Variant:
	if is_2d:
		return Vector2(x, z) * 32
	return Vector3(x, 0, z)


func where(body: Node) -> Vector2:
	if body is Node2D:
		return (body as Node2D).global_position / 32
	return Vector2((body as Node3D).global_position.x, (body as Node3D).global_position.z)


func reach(body: Node, place: Vector2) -> void:
	await until(
		func() -> bool: return where(body).distance_to(place) < 0.2, "it reaches %s" % place
	)


func write(path: String, text: String) -> String:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func add_world() -> WitsWorld:
	var world: WitsWorld = WitsWorld.new()
	add_child(world)
	return world


func add_body(title: String, member: Node, place: Vector2) -> void:
	var body: Node = ClassDB.instantiate("Node2D" if is_2d else "Node3D")
	body.name = title
	body.set("position", at(place.x, place.y))
	body.add_child(member)
	add_child(body)


func add_agent(title: String, brain: String, place: Vector2 = Vector2.ZERO) -> WitsAgent:
	var agent: WitsAgent = WitsAgent.new()
	agent.brain = brain
	agent.faction = &"watch"
	watch(agent)
	add_body(title, agent, place)
	return agent


func add_dog(title: String = "Dog") -> WitsAgent:
	return add_agent(title, write("user://dog.yaml", DOG))


func add_player(place: Vector2) -> WitsStimulus:
	var stimulus: WitsStimulus = WitsStimulus.new()
	stimulus.faction = &"thieves"
	add_body("Player", stimulus, place)
	return stimulus


func watch(agent: WitsAgent) -> void:
	agent.requested.connect(requests.append)
	agent.requested.connect(func(new: WitsRequest) -> void: news.append("request " + new.action))
	agent.cancelled.connect(func(old: WitsRequest) -> void: news.append("cancel " + old.action))
	agent.cued.connect(func(cue: StringName) -> void: news.append("cue " + cue))


## Waits for the next request, which must be for this action.
func request(action: StringName) -> WitsRequest:
	var before: int = requests.size()
	await until(func() -> bool: return requests.size() > before, "it requests " + action)
	same(requests[before].action, action)
	return requests[before]
