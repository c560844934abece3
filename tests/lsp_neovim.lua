-- What lsp_neovim.rs has Neovim do. An error ends Neovim with status 1.

local encoding, status = arg[1], nil
vim.lsp.config("zxtower", { on_exit = function(code) status = code end })
if encoding == "utf-16" then
  vim.lsp.config("zxtower", { capabilities = { general = { positionEncodings = { "utf-16" } } } })
end

local function same(found, expected)
  assert(vim.deep_equal(found, expected), vim.inspect(found) .. " is not " .. vim.inspect(expected))
end

local function wait_for(what, holds)
  assert(vim.wait(30000, holds, 10), "gave up waiting for " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function go_to(number, word)
  vim.api.nvim_win_set_cursor(0, { number, assert(line(number):find(word, 1, true)) - 1 })
end

local function open(name)
  vim.cmd.edit(vim.fn.fnameescape(name))
  wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  return vim.lsp.get_clients({ bufnr = 0 })[1]
end

-- The text that each mistake underlines.
local function mistakes()
  return vim.tbl_map(function(it)
    return line(it.lnum + 1):sub(it.col + 1, it.end_col)
  end, vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }))
end

local function listed(command)
  local items
  command({ on_list = function(list) items = list.items end })
  wait_for("a list", function() return items ~= nil end)
  return items
end

local client = open("my £ game.bas")
same(client.offset_encoding, encoding)

local function ask(method)
  local response = assert(client:request_sync(method, vim.lsp.util.make_position_params(0, encoding), 30000))
  return assert(response.result, vim.inspect(response))
end

-- Colours, after two characters from beyond the Basic Multilingual Plane.
go_to(3, "SCORE")
wait_for("colours", function() return #(vim.lsp.semantic_tokens.get_at_pos() or {}) > 0 end)
local token = vim.lsp.semantic_tokens.get_at_pos()[1]
same({ token.type, line(3):sub(token.start_col + 1, token.end_col) }, { "variable", "SCORE" })

-- A mistake comes and goes as it is typed there.
vim.cmd("normal! A;THEN")
wait_for("a mistake", function() return #mistakes() > 0 end)
same(mistakes(), { "THEN" })
vim.cmd("normal! $4hD")
wait_for("no mistake", function() return #mistakes() == 0 end)

go_to(4, "GOSUB")
assert(ask("textDocument/hover").contents.value:find("subroutine"))
local labels = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion"))
assert(vim.list_contains(labels, "UNPLOT") and not vim.list_contains(labels, "BEEP"))

go_to(4, "7")
same(listed(vim.lsp.buf.definition)[1].lnum, 6)
same(vim.tbl_map(function(symbol) return symbol.lnum end, listed(vim.lsp.buf.document_symbol)), { 2, 6 })
go_to(3, "SCORE")
local uses = listed(function(options) vim.lsp.buf.references(nil, options) end)
same(vim.tbl_map(function(use) return line(use.lnum):sub(use.col, use.end_col - 1) end, uses), { "SCORE", "SCORE", "SCORE" })

vim.lsp.buf.rename("BEST")
wait_for("the new name", function() return line(2) == "1 LET BEST=0" end)

client:exec_cmd({ command = "zxtower.renumber", arguments = { vim.uri_from_bufnr(0), 100, 5 } })
wait_for("the command", function() return line(4) == "110 GOSUB 120" end)
vim.lsp.buf.code_action({ apply = true })
wait_for("the code action", function() return line(4) == "30 GOSUB 50" end)
vim.cmd.saveas(encoding .. ".bas")

client = open("game.zxt")
wait_for("the script's mistake", function() return #mistakes() > 0 end)
same(mistakes(), { "expct" })

client:stop()
wait_for("the server to end", function() return status ~= nil end)
same(status, 0)
