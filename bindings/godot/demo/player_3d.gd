extends CharacterBody3D

const SPEED: float = 4.0


func _physics_process(_delta: float) -> void:
	var wish: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED
	velocity = Vector3(wish.x, 0, wish.y)
	move_and_slide()
