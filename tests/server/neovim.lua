-- Prints the one diagnostic of the current buffer, applies its fix, waits until it is gone, and saves.

local TIMEOUT_MS = 60000

local function wait_for_diagnostic_count(count)
  local has_count = function() return #vim.diagnostic.get(0) == count end
  assert(vim.wait(TIMEOUT_MS, has_count), 'expected ' .. count .. ' diagnostics')
end

wait_for_diagnostic_count(1)
local found = vim.diagnostic.get(0)[1]
local text = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
io.stdout:write(found.code, ' ', text[1], '\n')

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({
  filter = function(action) return vim.startswith(action.title, 'Fix') end,
  apply = true,
})
wait_for_diagnostic_count(0)
vim.cmd.write()
