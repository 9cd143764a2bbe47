# Writes yard.glb, and the same level's triangles as yard.obj. In this folder: blender -b -P export.py
import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)


def add(name, at, data=None, parent=None, turn=(0, 0, 0), scale=(1, 1, 1), **extras):
    node = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(node)
    node.location, node.rotation_euler, node.scale, node.parent = at, turn, scale, parent
    for key, value in extras.items():
        node[key] = value
    return node


def mesh(name, faces, corners, materials=()):
    data = bpy.data.meshes.new(name)
    data.from_pydata(corners, [], faces)
    for face, material in zip(data.polygons, materials):
        face.material_index = len(data.materials)
        data.materials.append(bpy.data.materials.new(material))
    return data


strip = [(x, y, 0) for x in (0, 8, 12) for y in (0, -10)]
ground = mesh("Plane", [(0, 1, 3, 2), (2, 3, 5, 4)], strip, ["Grass", "Mud"])
spike = mesh("Spike", [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)], [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 2)])
group = add("Rocks", (2, -3, 0), turn=(0, 0, 0.7), scale=(1, 1.5, 1))
level = [
    add("Ground-col", (0, 0, 0), ground),
    add("Rock-colonly", (0, 0, 0), spike, group, turn=(0.2, 0.1, 1)),
    add("Rock-colonly", (1, 0, 0), spike, group, scale=(-1, 1, 1)),
]
add("Sketch-noimp", (5, -5, 0), spike)
add("Sun", (0, 0, 9), bpy.data.lights.new("Sun", "SUN"))
add("Camera", (0, 0, 9), bpy.data.cameras.new("Camera"))
chest = add("Box", (6, -1, 0), spike, **{"class": "chest", "gold": 5})
add("guard", (1, -9, 0))
add("guard", (2, -9, 0), turn=(0, 0, 1.5707964), vision=0.5, post=chest)
add("gate-area", (5, -8, 1), scale=(0.5, 1, 1), solid=True)
add("End", (0, 0, 3), parent=add("ladder-link", (7, -7, 0), cost=9.0))

bpy.ops.export_scene.gltf(filepath="yard.glb", export_extras=True, export_cameras=True, export_lights=True)
for node in bpy.data.objects:
    node.select_set(node in level)
bpy.ops.wm.obj_export(
    filepath="yard.obj", export_selected_objects=True, export_triangulated_mesh=True,
    export_materials=False, export_normals=False, export_uv=False,
)
