" Assembly in a code view: RISC-V, and enough of x86-64, AArch64 and SPIR-V.
" Of two items that start at one place, the later wins.

if exists("b:current_syntax")
  finish
endif

syntax match carbonAsmSymbol /[[:alpha:]_.][[:alnum:]_$.]*/
syntax match carbonAsmNumber /\v[#$]?-?<%(0x\x+|\d+%(\.\d+)?)>/
syntax match carbonAsmRegister /\v\%\w+|<%(zero|ra|sp|gp|tp|fp|lr|[wx]zr|f?[ast]\d\d?|[bdfhqvwx]\d\d?)>/
syntax match carbonAsmRelocation /%\w\+\ze(/
syntax match carbonAsmInstruction /^\s\+\zs\l[[:alnum:]_.]*/
syntax match carbonAsmInstruction /\<Op\u\w*/
syntax match carbonAsmDirective /^\s*\zs\.\w\+/
syntax match carbonAsmString /"\%(\\.\|[^"\\]\)*"/
syntax match carbonAsmLabel /\v^[[:alnum:]_$."(][^#]*:\ze%(\s|$)/
" On AArch64, `#` starts an immediate.
syntax match carbonAsmComment "\%(#[-0-9:]\@!\|//\|;\|\S\@<!@\s\).*"

highlight default link carbonAsmComment Comment
highlight default link carbonAsmDirective PreProc
highlight default link carbonAsmInstruction Statement
highlight default link carbonAsmLabel Function
highlight default link carbonAsmNumber Number
highlight default link carbonAsmRegister Identifier
highlight default link carbonAsmRelocation StorageClass
highlight default link carbonAsmString String
highlight default link carbonAsmSymbol Function

let b:current_syntax = "carbon_asm"
