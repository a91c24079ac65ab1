-- An author mends the broken example, through Neovim's own client. Any error fails the test.
local schedule = "[CP] Wren/assets/schedule.json"

local function await(what, condition)
  if not vim.wait(30000, condition, 20) then
    error("still waiting for " .. what .. "; the diagnostics are " .. vim.inspect(vim.diagnostic.get()))
  end
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
end

local function underlines(word)
  return vim.iter(vim.diagnostic.get(0)):any(function(d)
    return vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1] == word
  end)
end

local function move_to(word)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V\\C" .. word) > 0, "the file has no " .. word)
end

-- Saved as on Windows, and with a character of two UTF-16 units before a fault.
local lines = vim.fn.readfile(schedule)
lines[1] = "\239\187\191" .. lines[1]
vim.fn.writefile(vim.tbl_map(function(line)
  return line:gsub('"Wed"', '/* 🐦 */ "Wed"') .. "\r"
end, lines), schedule)

vim.cmd.edit(vim.fn.fnameescape(schedule))
await("the findings", function() return underlines("Teu") and underlines("Wren_watch") and underlines("beach") end)

move_to("Teu")
vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, "Change") end })
await("the quick fix", function() return text(0):find('"GOTO Tue"', 1, true) ~= nil and not underlines("Teu") end)

await("an arrival time", function()
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint) return hint.inlay_hint.label == "arrives 1105" end)
end)

move_to("Beach 36")
vim.lsp.buf.hover()
await("the hover", function() return vim.b.lsp_floating_preview ~= nil end)
local hover = text(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))
assert(hover:find("Town → Beach", 1, true) and hover:find("sandpiper", 1, true), hover)

local references
vim.lsp.buf.references(nil, { on_list = function(list) references = list.items end })
await("the references", function() return references ~= nil end)
assert(#references == 3, vim.inspect(references))

-- A line with no closing quote and no comma.
vim.api.nvim_buf_set_lines(0, 1, 1, false, { '  "Sat": "900 Sal' })
local client = vim.lsp.get_clients({ name = "schedlint" })[1]
local place = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 1, character = 17 } }
-- Neovim holds an edit back for a moment. A request sends it first only if given the buffer's real number, not 0.
local buffer = vim.api.nvim_get_current_buf()
local items = client:request_sync("textDocument/completion", place, 30000, buffer).result.items
local saloon = assert(vim.iter(items):find(function(item) return item.label == "Saloon" end), vim.inspect(items))
vim.lsp.util.apply_text_edits({ saloon.textEdit }, buffer, client.offset_encoding)
assert(vim.fn.getline(2) == '  "Sat": "900 Saloon', vim.fn.getline(2))
await("the syntax error", function() return not underlines("beach") and #vim.diagnostic.get(0) > 0 end)
vim.api.nvim_buf_set_lines(0, 1, 2, false, {})
await("the findings to come back", function() return underlines("beach") end)

-- Another program mends the file that is not open.
local content = "[CP] Wren/content.json"
vim.fn.writefile(vim.tbl_filter(function(line) return not line:find("spring, summer, fall") end, vim.fn.readfile(content)), content)
await("the change on disk", function() return underlines("Wren_watch") and not underlines("beach") end)

move_to("wren_watch")
vim.lsp.buf.definition()
await("the definition", function() return vim.endswith(vim.api.nvim_buf_get_name(0), "content.json") end)
assert(vim.fn.expand("<cword>") == "wren_watch", vim.fn.getline("."))

print("the session is over")
