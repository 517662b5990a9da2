-- Dismisses the Data Class in the given file, takes that back, and dismisses it again.

local function finding()
  return vim.iter(vim.diagnostic.get(0)):find(function(each)
    return each.source == "smellwise" and each.code == "data-class"
  end)
end

local function await(is_shown, failure)
  assert(vim.wait(30000, function()
    return (finding() ~= nil) == is_shown
  end), failure)
end

local function dismiss()
  vim.api.nvim_win_set_cursor(0, { finding().lnum + 1, finding().col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.command ~= nil and action.command.command == "smellwise.dismiss"
    end,
  })
  await(false, "The dismissed finding stayed.")
end

vim.cmd.edit(arg[1])
await(true, "No finding came.")
dismiss()
vim.cmd.SmellwiseUndo()
await(true, "Undo did not bring the finding back.")
dismiss()
