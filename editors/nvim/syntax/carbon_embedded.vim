" The other languages in a Carbon file: C++, and the SemIR and LLVM IR that a test expects. carbon.vim reads this last.

" SemIR. Of two items that start at one place, the later wins.
syntax match carbonSemIrNumber /-\?\<\d[[:alnum:]_.]*/ contained
" An opcode or a keyword starts its line, or follows an `=`. Looking behind for those would be slow.
syntax match carbonSemIrPrefix "^// CHECK:STDOUT: *" contained nextgroup=carbonOpcode
syntax match carbonSemIrEquals /= / contained nextgroup=carbonOpcode
syntax match carbonOpcode /\l\w*/ contained
syntax keyword carbonSemIrKeyword contained br else class constraint fn impl interface require
syntax keyword carbonSemIrModifier contained concrete symbolic symbolic_self template from ref init out
syntax keyword carbonSemIrScope contained constants imports generated file
syntax keyword carbonSemIrType contained type
syntax match carbonSemIrType /<\l[a-z ]*>/ contained
syntax match carbonSemIrError /<\%(error\|poisoned\|unexpected[^>]*\)>/ contained
syntax match carbonSemIrEntity /[@!][-+[:alnum:]_.]*\w/ contained
syntax match carbonSemIrName /%[-+[:alnum:]_.]*\w/ contained
syntax match carbonSemIrString /"\%(\\.\|[^"]\)*"/ contained
syntax match carbonSemIrHeading /--- \S\+$/ contained
syntax region carbonSemIr start="^// CHECK:STDOUT: --- \S\+$" end="^\%(// CHECK:STDOUT:\%( ; ModuleID\)\@!\)\@!"
      \ contains=carbonSemIr\w\+

syntax include @carbonLlvm syntax/carbon_llvm.vim
unlet b:current_syntax
" These stand in for the items that look for the start of a line.
syntax match carbonOutputPrefix "^// CHECK:STDOUT: \?" contained nextgroup=carbonOutputLabel,carbonOutputInstruction
syntax match carbonOutputLabel /[-[:alnum:]_$.]\+:/ contained
syntax match carbonOutputInstruction /  \%(\%(must\|no\)\?tail \)\?\l\w*/ contained
syntax region carbonOutputLlvm start="^// CHECK:STDOUT: ; ModuleID" end="^\%(// CHECK:STDOUT:\%( --- \)\@!\)\@!"
      \ contains=carbonOutputPrefix,@carbonLlvm

" C++. Vim's own syntax for it would be slow to load for every Carbon file.
syntax keyword carbonCppKeyword contained break case catch co_await co_return co_yield continue default do else for goto if
syntax keyword carbonCppKeyword contained return switch throw try while class concept enum namespace struct template typedef
syntax keyword carbonCppKeyword contained typename union using alignof decltype delete new operator requires sizeof this
syntax keyword carbonCppKeyword contained static_assert typeid const_cast dynamic_cast reinterpret_cast static_cast
syntax keyword carbonCppModifier contained alignas const consteval constexpr constinit explicit extern final friend inline
syntax keyword carbonCppModifier contained mutable noexcept override private protected public static thread_local virtual
syntax keyword carbonCppModifier contained volatile
syntax keyword carbonCppConstant contained false nullptr true
syntax keyword carbonCppType contained auto bool char double float int long short signed unsigned void
syntax match carbonCppType /\<\%(\u\w*\|\w\+_t\)\>/ contained
syntax match carbonCppFunction /\<\h\w*\ze(/ contained
syntax match carbonCppNumber /\v<\d%([eEpP][-+]|[[:alnum:]_.]|'\w@=)*/ contained
syntax match carbonCppString /"\%(\\.\|[^"]\)*"\|'\%(\\.\w*\|[^'\\]\)'\|\%(include\s*\)\@12<=<[^>]*>/ contained
syntax match carbonCppDirective /^\s*#\s*\l\+/ contained
syntax match carbonCppComment "//.*" contained contains=carbonDirective
syntax region carbonCppComment start="/\*" end="\*/" contained
syntax region carbonPartOfCpp start="\v^// --- \S+\.%(h|hh|hpp|hxx|cc|cpp|cxx)$" end="^\ze\s*// \%(--- \|CHECK:STDOUT:\)"
      \ keepend contains=carbonCpp\w\+
syntax region carbonInlineCpp matchgroup=carbonBlockString
      \ start=/\%(\<Cpp\s\+inline\s\+\|\<inline\s\+Cpp\s\+\)\@20<=\z(#*\)'''[^ '"#]*$/ end=/'''\z1/ keepend contains=carbonCpp\w\+

highlight default link carbonCppComment Comment
highlight default link carbonCppConstant Constant
highlight default link carbonCppDirective PreProc
highlight default link carbonCppFunction Function
highlight default link carbonCppKeyword Keyword
highlight default link carbonCppModifier StorageClass
highlight default link carbonCppNumber Number
highlight default link carbonCppString String
highlight default link carbonCppType Type
highlight default link carbonOpcode Statement
highlight default link carbonOutputInstruction Statement
highlight default link carbonOutputLabel Function
highlight default link carbonOutputPrefix Comment
highlight default link carbonSemIrEntity Function
highlight default link carbonSemIrError Error
highlight default link carbonSemIrHeading SpecialComment
highlight default link carbonSemIrKeyword Statement
highlight default link carbonSemIrModifier StorageClass
highlight default link carbonSemIrName Identifier
highlight default link carbonSemIrNumber Number
highlight default link carbonSemIrPrefix Comment
highlight default link carbonSemIrScope Type
highlight default link carbonSemIrString String
highlight default link carbonSemIrType Type
