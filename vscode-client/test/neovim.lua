-- In the first file it fixes a Long Method and undoes that, then dismisses it, takes that back, and dismisses it again.
-- In the second it moves a method to a file that is not open.

local smell = "long-method"

local function finding()
  return vim.iter(vim.diagnostic.get(0)):find(function(each)
    return each.source == "smellwise" and each.code == smell
  end)
end

local function await(is_shown, failure)
  assert(vim.wait(30000, function()
    return (finding() ~= nil) == is_shown
  end), failure)
end

local function choose(title)
  vim.api.nvim_win_set_cursor(0, { finding().lnum + 1, finding().col })
  vim.ui.select = function(items, _, on_choice)
    on_choice(assert(vim.iter(items):find(function(item)
      return vim.startswith(item.action.title, title)
    end), "Nothing offered " .. title))
  end
  vim.lsp.buf.code_action()
  await(false, "The finding stayed after " .. title)
end

vim.cmd.edit(arg[1])
await(true, "No finding came.")
choose("Extract")
vim.cmd.undo()
await(true, "Undoing the fix did not bring the finding back.")
assert(not vim.bo.modified, "One undo did not take back the whole fix.")
choose("Not a")
vim.cmd.SmellwiseUndo()
await(true, "Undo did not bring the finding back.")
choose("Not a")

smell = "feature-envy"
vim.cmd.edit(arg[2])
await(true, "No envy came.")
choose("Move")
vim.cmd.wall()
