; What a checked program reports its faults and crashes with. It calls only what POSIX has.
; The worker replaces the type `iWORD` with the integer that is as wide as a pointer.

@start = private constant [25 x i8] c"the program\00its start-up\00"
@crash = private constant [18 x i8] c"error[crash]: in \00"
@separator = private constant [3 x i8] c": \00"
@newline = private constant [2 x i8] c"\0A\00"
@memory = private constant [57 x i8] c", a pointer is bad or the stack has overflowed (SIGSEGV)\00"
@bus = private constant [53 x i8] c", an address is misaligned or has no memory (SIGBUS)\00"
@illegal = private constant [65 x i8] c", an instruction is illegal, or was never to be reached (SIGILL)\00"
@trap = private constant [43 x i8] c", the program has reached a trap (SIGTRAP)\00"
@abort = private constant [36 x i8] c", the program has aborted (SIGABRT)\00"
@arithmetic = private constant [36 x i8] c", a division has no result (SIGFPE)\00"

; Two strings, one after the other: a place in the source, and the name of its function.
@__carbon_mark = global ptr @start
@has_reported = internal global i1 false
; A stack that has overflowed has no room for the handler.
@handler_stack = internal global [65536 x i8] zeroinitializer, align 16

declare iWORD @write(i32 signext, ptr, iWORD)
declare iWORD @strlen(ptr)
declare signext i32 @fflush(ptr)
declare void @_exit(i32 signext) noreturn
declare signext i32 @sigaltstack(ptr, ptr)
declare signext i32 @sigaction(i32 signext, ptr, ptr)

define void @__carbon_report_text(ptr %text) nounwind {
  %length = call iWORD @strlen(ptr %text)
  call iWORD @write(i32 signext 2, ptr %text, iWORD %length)
  ret void
}

; Starts a report, after all that the program has printed. Null stands for the place that was marked last.
define void @__carbon_report_place(ptr %own) nounwind {
  store volatile i1 true, ptr @has_reported
  call i32 @fflush(ptr null)
  %marked = load volatile ptr, ptr @__carbon_mark
  %has_none = icmp eq ptr %own, null
  %place = select i1 %has_none, ptr %marked, ptr %own
  call void @__carbon_report_text(ptr %place)
  call void @__carbon_report_text(ptr @separator)
  ret void
}

; Prints an unsigned number of any size, which it destroys. It divides by ten, from the most significant byte down.
define void @__carbon_report_number(ptr %bytes, iWORD %size) nounwind {
entry:
  %digit = alloca i8
  br label %divide
divide:
  %left = phi iWORD [ %size, %entry ], [ %index, %divide ]
  %carry = phi i32 [ 0, %entry ], [ %remainder, %divide ]
  %seen = phi i32 [ 0, %entry ], [ %any, %divide ]
  %index = sub iWORD %left, 1
  %place = getelementptr i8, ptr %bytes, iWORD %index
  %byte = load i8, ptr %place
  %low = zext i8 %byte to i32
  %high = shl i32 %carry, 8
  %dividend = or i32 %high, %low
  %quotient = udiv i32 %dividend, 10
  %remainder = urem i32 %dividend, 10
  %quotient.byte = trunc i32 %quotient to i8
  store i8 %quotient.byte, ptr %place
  %any = or i32 %seen, %quotient
  %done = icmp eq iWORD %index, 0
  br i1 %done, label %divided, label %divide
divided:
  %has_more = icmp ne i32 %any, 0
  br i1 %has_more, label %more, label %last
more:
  call void @__carbon_report_number(ptr %bytes, iWORD %size)
  br label %last
last:
  %character = add i32 %remainder, 48 ; '0'
  %character.byte = trunc i32 %character to i8
  store i8 %character.byte, ptr %digit
  call iWORD @write(i32 signext 2, ptr %digit, iWORD 1)
  ret void
}

; The status is what a shell gives for the signal, and after a fault that for SIGABRT.
define internal void @on_signal(i32 signext %signal) nounwind {
entry:
  %is_after_fault = load volatile i1, ptr @has_reported
  br i1 %is_after_fault, label %fault, label %crash
fault:
  call void @_exit(i32 signext 134)
  unreachable
crash:
  call void @__carbon_report_place(ptr null)
  call void @__carbon_report_text(ptr @crash)
  %place = load volatile ptr, ptr @__carbon_mark
  %length = call iWORD @strlen(ptr %place)
  %end = getelementptr i8, ptr %place, iWORD %length
  %function = getelementptr i8, ptr %end, i32 1
  call void @__carbon_report_text(ptr %function)
  switch i32 %signal, label %describe [
    i32 4, label %illegal
    i32 5, label %trap
    i32 6, label %abort
    i32 7, label %bus
    i32 8, label %arithmetic
  ]
illegal:
  br label %describe
trap:
  br label %describe
abort:
  br label %describe
bus:
  br label %describe
arithmetic:
  br label %describe
describe:
  %cause = phi ptr [ @memory, %crash ], [ @illegal, %illegal ], [ @trap, %trap ], [ @abort, %abort ], [ @bus, %bus ], [ @arithmetic, %arithmetic ]
  call void @__carbon_report_text(ptr %cause)
  call void @__carbon_report_text(ptr @newline)
  %status = or i32 %signal, 128
  call void @_exit(i32 signext %status)
  unreachable
}

@stack = private constant { ptr, i32, iWORD } { ptr @handler_stack, i32 0, iWORD 65536 }
; The flag is SA_ONSTACK.
@action = private constant { ptr, [128 x i8], i32, ptr } { ptr @on_signal, [128 x i8] zeroinitializer, i32 134217728, ptr null }

define internal void @watch_for_crashes() nounwind {
  call i32 @sigaltstack(ptr @stack, ptr null)
  call i32 @sigaction(i32 signext 4, ptr @action, ptr null)
  call i32 @sigaction(i32 signext 5, ptr @action, ptr null)
  call i32 @sigaction(i32 signext 6, ptr @action, ptr null)
  call i32 @sigaction(i32 signext 7, ptr @action, ptr null)
  call i32 @sigaction(i32 signext 8, ptr @action, ptr null)
  call i32 @sigaction(i32 signext 11, ptr @action, ptr null)
  ret void
}
