-- Edits a brain through Neovim's own client, and reads the results from its buffers.

local function wait_for(what, is_done)
  assert(vim.wait(30000, is_done, 20), "waited in vain for " .. what)
  print("ok  " .. what .. "\n")
end

local function line(buffer, number)
  return vim.api.nvim_buf_get_lines(buffer, number - 1, number, true)[1]
end

local function go_to(number, word)
  vim.api.nvim_win_set_cursor(0, { number, line(0, number):find(word, 1, true) - 1 })
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 30000)))
  return assert(answer.result, method)
end

vim.fn.writefile({ "wits: 1\r", "memory: { тревога: false }\r", "actions: { shout: {} }\r" }, "общее дело.yaml")
vim.fn.writefile({
  "wits: 1",
  "brain: guard",
  "import: общее дело.yaml",
  "behavior:",
  "  sequence:",
  "    - { name: 🦉, condition: not тревого }",
  "    - action: shout",
}, "страж.yaml")
vim.cmd("filetype on | edit страж.yaml")
local guard = vim.api.nvim_get_current_buf()

wait_for("a problem at its word", function()
  local problem = vim.diagnostic.get(guard)[1]
  return problem and line(guard, 6):sub(problem.col + 1, problem.end_col) == "тревого"
end)

go_to(6, "тревого")
vim.lsp.buf.code_action({ apply = true })
wait_for("the quick fix", function()
  return line(guard, 6) == "    - { name: 🦉, condition: not тревога }" and #vim.diagnostic.get(guard) == 0
end)

go_to(6, "тревога")
assert(ask("hover").contents.value:find("bool"), "hover")
assert(#ask("references", { context = { includeDeclaration = true } }) == 2, "references")
assert(#vim.lsp.util.symbols_to_items(ask("documentSymbol"), guard, "utf-16") == 7, "outline")

vim.lsp.buf.rename("alarm")
wait_for("a rename in both files", function()
  local common = vim.fn.bufnr("общее дело.yaml")
  return common > 0 and line(guard, 6):find("not alarm }") and line(common, 2) == "memory: { alarm: false }"
end)

vim.api.nvim_buf_set_lines(guard, 7, 7, true, { "    - { condition: (al" })
vim.api.nvim_win_set_cursor(0, { 8, 21 })
-- Neovim holds the other buffer's change back for a moment.
wait_for("completion from an unsaved import, in a broken line", function()
  return vim.iter(ask("completion")):any(function(item) return item.label == "alarm" end)
end)

go_to(7, "shout")
vim.lsp.buf.definition()
wait_for("the way to a definition, from a broken file", function()
  return vim.fn.expand("%:t") == "общее дело.yaml" and vim.fn.expand("<cword>") == "shout"
end)
