" Carbon, in both dialects. Of two items that start at one place, the later wins.

if exists("b:current_syntax")
  finish
endif

syntax keyword carbonConditional case default else if match then
syntax keyword carbonRepeat for in while
syntax keyword carbonStatement break continue return
syntax keyword carbonInclude export import library package
syntax keyword carbonKeyword adapt alias impl let observe require var
syntax keyword carbonKeyword and as forall form impls like not or where
syntax keyword carbonKeyword choice class constraint interface namespace nextgroup=carbonTypeName skipwhite
syntax keyword carbonKeyword fn nextgroup=carbonQualifier,carbonFunctionName skipwhite
syntax keyword carbonModifier abstract base const eval extend extern final friend inline musteval override partial
syntax keyword carbonModifier private protected ref returned static template unsafe unused val virtual
syntax keyword carbonBoolean false true
syntax keyword carbonSelf self _
syntax keyword carbonType array auto bool char str type Self Core Cpp

syntax match carbonOperator /:[!?]\|\.\.\.\|[-+*\/%&|^<>=!~?]/
syntax match carbonSelf /\$\d\+/
syntax match carbonType /\<\%(\u\w*\|[iuf][1-9]\d*\)\>/
syntax match carbonFunction /\<\h\w*\ze(/
" It has no colour, and keeps a keyword after `r#` from having one.
syntax match carbonRawName /\<r#\h\w*/
syntax match carbonTypeName /\%(r#\)\?\h\w*/ contained
syntax match carbonFunctionName /\%(r#\)\?\h\w*/ contained
syntax match carbonQualifier /\%(r#\)\?\h\w*\./ contained nextgroup=carbonQualifier,carbonFunctionName

" These are names in the 2026-06 dialect, so they count only where they act as keywords.
syntax match carbonModifier /\v<%(expand|generic|runtime)\ze\s+%(%(and|as|else|impls|in|or|then|where)>)@!\h/
syntax match carbonConditional /\<match_first\ze\s*{/
syntax match carbonKeyword /\.\@1<!\<\%(typeof\|slice\)\ze\s*(/

syntax match carbonNumber /\v<%(0x[0-9A-F_]+|0[bo][0-9_]+|\d[0-9_]*)>/
syntax match carbonFloat /\v\.@1<!<%(0x[0-9A-F_]+\.\x+%(p[-+]?[0-9_]+)?|\d[0-9_]*\.\d+%(e[-+]?[0-9_]+)?)>/

syntax match carbonBadEscape /\\./ contained
syntax match carbonEscape /\v\\%(x[0-9A-F]{2}|u\{[0-9A-F]+\}|[tnr"'\\]|0\d@!|$)/ contained
syntax cluster carbonEscapes contains=carbonEscape,carbonBadEscape
syntax region carbonCharacter start=/'/ end=/'\|$/ contains=@carbonEscapes
syntax region carbonString start=/"/ end=/"\|$/ contains=@carbonEscapes,@Spell
syntax region carbonString start=/\z(#\+\)"/ skip=/\\\z1./ end=/"\z1\|$/ contains=@Spell
syntax region carbonBlockString start=/'''/ end=/'''/ contains=@carbonEscapes
syntax region carbonBlockString start=/\z(#\+\)'''/ end=/'''\z1/

syntax keyword carbonTodo TODO FIXME contained
syntax match carbonDirective /carbon-analyzer:\s*allow([^)]*)\|--- \S\+$/ contained
syntax match carbonComment "//.*" contains=carbonTodo,carbonDirective,@Spell

runtime syntax/carbon_embedded.vim

" A block string opens and closes with the same quotes, so only the start of the file tells which is which.
syntax sync fromstart

highlight default link carbonBadEscape Error
highlight default link carbonBlockString String
highlight default link carbonBoolean Boolean
highlight default link carbonCharacter Character
highlight default link carbonComment Comment
highlight default link carbonConditional Conditional
highlight default link carbonDirective SpecialComment
highlight default link carbonEscape SpecialChar
highlight default link carbonFloat Float
highlight default link carbonFunction Function
highlight default link carbonFunctionName Function
highlight default link carbonInclude Include
highlight default link carbonKeyword Keyword
highlight default link carbonModifier StorageClass
highlight default link carbonNumber Number
highlight default link carbonOperator Operator
highlight default link carbonQualifier Type
highlight default link carbonRepeat Repeat
highlight default link carbonSelf Special
highlight default link carbonStatement Statement
highlight default link carbonString String
highlight default link carbonTodo Todo
highlight default link carbonType Type
highlight default link carbonTypeName Type

let b:current_syntax = "carbon"
