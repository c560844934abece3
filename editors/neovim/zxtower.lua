vim.filetype.add({
  extension = { bas = "zxbasic", b81 = "zxbasic", zxt = "zxtower-script", zxi = "zxtower-script" },
})
vim.lsp.config("zxtower", { cmd = { "zxtower", "lsp" }, filetypes = { "zxbasic", "zxtower-script" } })
vim.lsp.enable("zxtower")
