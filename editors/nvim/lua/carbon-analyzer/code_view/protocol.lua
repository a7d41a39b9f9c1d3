---@meta
-- The types of docs/reference/code-view-protocol.md.

---@class carbon_analyzer.CodeOptions
---@field view? string
---@field target? string
---@field cpu? string
---@field features? string
---@field optLevel? string
---@field specific? string
---@field encodings? boolean
---@field raw? boolean
---@field mangled? boolean
---@field loops? boolean
---@field remarks? boolean
---@field cycles? boolean

---@class carbon_analyzer.Origin
---@field range lsp.Range
---@field inlined? lsp.Location

---@class carbon_analyzer.CodeView
---@field function string
---@field range lsp.Range
---@field version integer
---@field configuration string
---@field language string
---@field text string
---@field lines (carbon_analyzer.Origin|vim.NIL)[]
---@field specifics string[]
---@field size? { instructions: integer, bytes: integer, stack: integer }
---@field notes string[]
---@field hints carbon_analyzer.Hint[]
---@field jumps [integer, integer][] The line of each branch, and that of a label that it may lead to.

---@class carbon_analyzer.Hint
---@field location lsp.Location
---@field kind "optimized"|"missed"|"cycles"
---@field message string

---@class carbon_analyzer.Build
---@field name string
---@field program string
---@field args string[]
---@field cwd? string
---@field executable string
---@field sources table<string, string>

---@class carbon_analyzer.Subject
---@field uri string
---@field id string
---@field isGeneric boolean

---@class carbon_analyzer.Followed
---@field state "current"|"outdated"|"empty"
---@field subject? carbon_analyzer.Subject
---@field title? string
---@field code? carbon_analyzer.CodeView
---@field message? string

---@class carbon_analyzer.Features
---@field enabled string[]
---@field changes string

---@class carbon_analyzer.Choice
---@field name string
---@field description? string
