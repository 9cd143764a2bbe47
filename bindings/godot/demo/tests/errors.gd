extends Logger
## Keeps the errors and warnings that are pushed, so that a test fails on any unexpected one.

var pushed: Array[String] = []


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	pushed.append(code + rationale)
