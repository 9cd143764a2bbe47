extends "res://tests/suite.gd"
## Groups, the clock, lists, claims, influence and smart objects.

const SCOUT: String = "res://tests/team/scout.yaml"
const CAPTAIN: String = "res://tests/team/captain.yaml"
const GUEST: String = "res://tests/team/guest.yaml"
const KINDS: String = "res://tests/team/kinds.yaml"
const WOLF: String = "{ wits: 1, brain: wolf, behavior: { sequence: [ join: pack, wait: 60s ] } }"


func test_members_join_take_roles_share_keys_and_leave() -> void:
	var world: WitsWorld = add_world()
	var pack: WitsGroup = _add_group("Pack")
	add_agent("Ann", SCOUT)
	add_player(Vector2(3, 0))
	pack.set_role($Ann, "leader")
	expect_error("Ann is not in this group")
	pack.add_member(pack)
	expect_error("cannot join itself")
	pack.add_member($Ann)
	pack.add_member($Player)
	same([pack.get_members(), pack.get_leader()], [[$Ann, $Player], $Ann])
	pack.set_role($Player, "leader")
	same([pack.get_role($Player), pack.get_leader()], [&"leader", $Player])
	pack.set_value("ammo", 7)
	await frames(3)
	check(pack.get_value("ammo") == 7, "the key is written")
	same(pack.get_shared_list("met"), [$Ann])
	pack.remove_member($Ann)
	same([world.get_group_of($Ann), world.get_group_of($Player)], [null, pack])

	pack.free()
	same(_add_group("Pack").get_members(), [])
	same(world.get_group_of($Player), null)


func test_a_member_starts_in_a_group_that_enters_the_tree_after_it() -> void:
	add_world()
	var pack: WitsGroup = WitsGroup.new()
	var stimulus: WitsStimulus = WitsStimulus.new()
	stimulus.first_group = pack
	stimulus.first_role = &"bait"
	add_body("Bo", stimulus, Vector2.ZERO)
	add_child(pack)
	same([pack.get_members(), pack.get_role($Bo)], [[$Bo], &"bait"])


func test_a_groups_brain_makes_a_request_that_outlasts_a_save() -> void:
	var world: WitsWorld = add_world()
	var squad: WitsGroup = _add_group("Squad", CAPTAIN)
	add_agent("Ann", SCOUT)
	squad.add_member($Ann)
	squad.send_with("alarm", {"at": at(4, 5)})
	same((await request(&"signal")).args, {"to": $Ann, "at": at(4, 5)})
	var save: PackedByteArray = world.save()
	for child: Node in get_children():
		child.free()
	same(news, ["cancel signal"])

	world = add_world()
	world.add_brain(CAPTAIN)
	add_agent("Ann", SCOUT)
	world.load(save)
	same(world.get_unclaimed(), PackedStringArray(["Squad"]))
	same(_add_group("Squad", CAPTAIN).get_members(), [$Ann])
	check((await request(&"signal")).complete(), "the request is open again")


func test_of_the_groups_with_no_node_only_one_that_a_brain_founded_outlasts_a_load() -> void:
	var world: WitsWorld = add_world()
	var wolf: WitsAgent = add_agent("Wolf", write("user://wolf.yaml", WOLF))
	var empty: WitsGroup = _add_group("Empty")
	await frames(3)
	var save: PackedByteArray = world.save()
	empty.free()
	world.load(save)
	same(world.get_unclaimed(), PackedStringArray(["Empty"]))
	world.despawn_unclaimed()
	same(world.get_unclaimed(), PackedStringArray())
	check(wolf.why().contains("group pack"), "the wolf is in its pack: " + wolf.why())


func test_an_agent_reads_a_list_and_then_the_clock() -> void:
	var world: WitsWorld = add_world()
	var ann: WitsAgent = add_agent("Ann", SCOUT)
	add_player(Vector2(3, 0))
	ann.set_value("friends", $Player)
	expect_error("is not an array")
	ann.set_value("friends", [$Player, $Ann])
	await request(&"wave")
	same(ann.get_value("friends"), [$Ann, $Player])
	world.set_clock(21, 24)
	await request(&"sleep")
	check(world.get_clock() >= 22 and world.get_clock() < 22.1, "it is ten at night")


func test_a_line_forms_for_a_named_slot() -> void:
	var world: WitsWorld = add_world()
	add_player(Vector2(3, 0))
	world.set_slots($Player, "tap", 2)
	for title: String in ["Ann", "Bo", "Cy"]:
		add_agent(title, SCOUT).set_value("stall", $Player)
	await frames(4)
	same([world.get_holders($Player), world.get_line($Player)], [[$Ann, $Bo], [$Cy]])


func test_stamps_mark_a_layer_once_or_steadily() -> void:
	var world: WitsWorld = add_world()
	world.define_layer("danger", INF, "add")
	world.stamp(at(0, 0), {"layer": "danger", "raduis": 4})
	expect_error("no `raduis`")
	world.stamp(at(0.5, 0.5), {"layer": "danger", "radius": 4})
	add_agent("Ann", SCOUT)
	await request(&"flee")
	await frames(30)
	same(world.get_influence("danger", at(2.5, 0.5)), 0.5)
	world.clear_layer("danger")
	same(world.get_influence("danger", at(2.5, 0.5)), 0.0)

	add_player(Vector2(10.5, 0.5))
	world.set_stamps($Player, [{"layer": "danger", "radius": 4, "strength": -2, "falloff": 0}])
	$Player.set("position", at(20.5, 0.5))
	await frames(10)
	same(world.get_influence("danger", at(12.5, 0.5)), 0.0)
	same(world.get_influence("danger", at(22.5, 0.5)), -2.0)


func test_files_of_kinds_are_read_by_godot_and_reload() -> void:
	var text: String = FileAccess.get_file_as_string(KINDS)
	write("user://piano.yaml", text)
	var world: WitsWorld = WitsWorld.new()
	world.kinds = [write("user://kinds.yaml", "{ wits: 1, import: piano.yaml }")]
	add_child(world)
	add_agent("Ann", GUEST)
	var piano: WitsStimulus = WitsStimulus.new()
	piano.nature = WitsStimulus.NATURE_OBJECT
	piano.kind = &"piano"
	add_body("Piano", piano, Vector2(2, 0))
	await request(&"play")
	write("user://piano.yaml", text.replace("play", "tune"))
	await request(&"tune")


func _add_group(title: String, brain: String = "") -> WitsGroup:
	var group: WitsGroup = WitsGroup.new()
	group.name = title
	group.brain = brain
	group.requested.connect(requests.append)
	group.cancelled.connect(func(old: WitsRequest) -> void: news.append("cancel " + old.action))
	add_child(group)
	return group
