; The freestanding runtime of RISC-V programs, over Linux system calls.
; The worker replaces the type `iWORD` with the integer that is as wide as a pointer.

module asm ".text"
module asm ".globl _start"
module asm "_start:"
module asm "  mv a0, sp"
module asm "  tail __carbon_start"

@__init_array_start = external global ptr
@__init_array_end = external global ptr

@output = internal global [4096 x i8] zeroinitializer
@output_length = internal global iWORD 0
@is_on_terminal = internal global i1 false
@input = internal global [4096 x i8] zeroinitializer
@input_next = internal global iWORD 0
@input_length = internal global iWORD 0

declare i32 @main(i32 signext, ptr)

define internal iWORD @system_call(iWORD %number, iWORD %first, ptr %data, iWORD %length) nounwind {
  %result = call iWORD asm sideeffect "ecall", "={x10},{x17},{x10},{x11},{x12},~{memory}"(iWORD %number, iWORD %first, ptr %data, iWORD %length)
  ret iWORD %result
}

; The kernel leaves the argument count at the top of the stack, and the arguments after it.
define void @__carbon_start(ptr %stack) noreturn nounwind {
entry:
  ; Only a terminal has these settings.
  %settings = alloca [64 x i8], align 8
  %settings.word = ptrtoint ptr %settings to iWORD
  %refusal = call iWORD @system_call(iWORD 29, iWORD 1, ptr inttoptr (iWORD 21505 to ptr), iWORD %settings.word) ; ioctl, TCGETS
  %is_terminal = icmp eq iWORD %refusal, 0
  store i1 %is_terminal, ptr @is_on_terminal
  br label %next
next:
  %cursor = phi ptr [ @__init_array_start, %entry ], [ %following, %construct ]
  %done = icmp eq ptr %cursor, @__init_array_end
  br i1 %done, label %run, label %construct
construct:
  %constructor = load ptr, ptr %cursor
  call void %constructor()
  %following = getelementptr ptr, ptr %cursor, i32 1
  br label %next
run:
  %argc = load i32, ptr %stack
  %argv = getelementptr ptr, ptr %stack, i32 1
  %status = call i32 @main(i32 signext %argc, ptr %argv)
  call void @flush()
  %status.byte = trunc i32 %status to i8
  %status.word = zext i8 %status.byte to iWORD
  call iWORD @system_call(iWORD 94, iWORD %status.word, ptr null, iWORD 0) ; exit_group
  unreachable
}

; Output that can't be written is dropped.
define internal void @flush() nounwind {
entry:
  %length = load iWORD, ptr @output_length
  store iWORD 0, ptr @output_length
  br label %next
next:
  %written = phi iWORD [ 0, %entry ], [ %total, %write ]
  %left = sub iWORD %length, %written
  %done = icmp eq iWORD %left, 0
  br i1 %done, label %end, label %write
write:
  %data = getelementptr i8, ptr @output, iWORD %written
  %count = call iWORD @system_call(iWORD 64, iWORD 1, ptr %data, iWORD %left) ; write
  %total = add iWORD %written, %count
  %failed = icmp sle iWORD %count, 0
  br i1 %failed, label %end, label %next
end:
  ret void
}

; As in a C library, a terminal gets each line at once.
define signext i32 @putchar(i32 %character) nounwind {
entry:
  %byte = trunc i32 %character to i8
  %length = load iWORD, ptr @output_length
  %place = getelementptr i8, ptr @output, iWORD %length
  store i8 %byte, ptr %place
  %longer = add iWORD %length, 1
  store iWORD %longer, ptr @output_length
  %is_full = icmp eq iWORD %longer, 4096
  %is_line_end = icmp eq i8 %byte, 10
  %is_terminal = load i1, ptr @is_on_terminal
  %is_due = select i1 %is_line_end, i1 %is_terminal, i1 false
  %flushes = or i1 %is_full, %is_due
  br i1 %flushes, label %write, label %end
write:
  call void @flush()
  br label %end
end:
  %result = zext i8 %byte to i32
  ret i32 %result
}

define signext i32 @getchar() nounwind {
entry:
  %next = load iWORD, ptr @input_next
  %length = load iWORD, ptr @input_length
  %is_empty = icmp eq iWORD %next, %length
  br i1 %is_empty, label %read, label %take
read:
  call void @flush()
  %count = call iWORD @system_call(iWORD 63, iWORD 0, ptr @input, iWORD 4096) ; read
  %ended = icmp sle iWORD %count, 0
  br i1 %ended, label %end_of_input, label %refilled
refilled:
  store iWORD %count, ptr @input_length
  br label %take
take:
  %index = phi iWORD [ %next, %entry ], [ 0, %refilled ]
  %place = getelementptr i8, ptr @input, iWORD %index
  %byte = load i8, ptr %place
  %following = add iWORD %index, 1
  store iWORD %following, ptr @input_next
  %result = zext i8 %byte to i32
  ret i32 %result
end_of_input:
  ret i32 -1
}

; Knows only "%d\n", the format of `print.int`. RISC-V passes a variadic integer like any other.
define signext i32 @printf(ptr %format, i32 %value) nounwind {
entry:
  %is_negative = icmp slt i32 %value, 0
  br i1 %is_negative, label %sign, label %digits
sign:
  call i32 @putchar(i32 45) ; '-'
  %negated = sub i32 0, %value
  br label %digits
digits:
  %magnitude = phi i32 [ %value, %entry ], [ %negated, %sign ]
  %others = phi i32 [ 1, %entry ], [ 2, %sign ]
  %digit_count = call i32 @put_digits(i32 %magnitude)
  call i32 @putchar(i32 10) ; '\n'
  %count = add i32 %digit_count, %others
  ret i32 %count
}

define internal i32 @put_digits(i32 %value) nounwind {
entry:
  %leading = udiv i32 %value, 10
  %has_more = icmp ne i32 %leading, 0
  br i1 %has_more, label %more, label %last
more:
  %leading_count = call i32 @put_digits(i32 %leading)
  br label %last
last:
  %before = phi i32 [ 0, %entry ], [ %leading_count, %more ]
  %digit = urem i32 %value, 10
  %character = add i32 %digit, 48 ; '0'
  call i32 @putchar(i32 %character)
  %count = add i32 %before, 1
  ret i32 %count
}

; LLVM calls the routines below for large copies, and for loops that it recognizes.

; Copies upward, which `memmove` relies on.
define ptr @memcpy(ptr %destination, ptr %source, iWORD %size) nounwind {
entry:
  br label %next
next:
  %index = phi iWORD [ 0, %entry ], [ %following, %copy ]
  %done = icmp eq iWORD %index, %size
  br i1 %done, label %end, label %copy
copy:
  %from = getelementptr i8, ptr %source, iWORD %index
  %to = getelementptr i8, ptr %destination, iWORD %index
  %byte = load i8, ptr %from
  store i8 %byte, ptr %to
  %following = add iWORD %index, 1
  br label %next
end:
  ret ptr %destination
}

define ptr @memmove(ptr %destination, ptr %source, iWORD %size) nounwind {
entry:
  %is_below = icmp ule ptr %destination, %source
  br i1 %is_below, label %upward, label %next
upward:
  %result = call ptr @memcpy(ptr %destination, ptr %source, iWORD %size) nobuiltin
  ret ptr %result
next:
  %left = phi iWORD [ %size, %entry ], [ %index, %copy ]
  %done = icmp eq iWORD %left, 0
  br i1 %done, label %end, label %copy
copy:
  %index = sub iWORD %left, 1
  %from = getelementptr i8, ptr %source, iWORD %index
  %to = getelementptr i8, ptr %destination, iWORD %index
  %byte = load i8, ptr %from
  store i8 %byte, ptr %to
  br label %next
end:
  ret ptr %destination
}

define ptr @memset(ptr %destination, i32 %value, iWORD %size) nounwind {
entry:
  %byte = trunc i32 %value to i8
  br label %next
next:
  %index = phi iWORD [ 0, %entry ], [ %following, %fill ]
  %done = icmp eq iWORD %index, %size
  br i1 %done, label %end, label %fill
fill:
  %to = getelementptr i8, ptr %destination, iWORD %index
  store i8 %byte, ptr %to
  %following = add iWORD %index, 1
  br label %next
end:
  ret ptr %destination
}

@bcmp = alias i32 (ptr, ptr, iWORD), ptr @memcmp

define signext i32 @memcmp(ptr %left, ptr %right, iWORD %size) nounwind {
entry:
  br label %next
next:
  %index = phi iWORD [ 0, %entry ], [ %following, %compare ]
  %done = icmp eq iWORD %index, %size
  br i1 %done, label %end, label %compare
compare:
  %left.place = getelementptr i8, ptr %left, iWORD %index
  %right.place = getelementptr i8, ptr %right, iWORD %index
  %left.byte = load i8, ptr %left.place
  %right.byte = load i8, ptr %right.place
  %left.value = zext i8 %left.byte to i32
  %right.value = zext i8 %right.byte to i32
  %difference = sub i32 %left.value, %right.value
  %following = add iWORD %index, 1
  %same = icmp eq i32 %difference, 0
  br i1 %same, label %next, label %end
end:
  %result = phi i32 [ 0, %next ], [ %difference, %compare ]
  ret i32 %result
}

define iWORD @strlen(ptr %text) nounwind {
entry:
  br label %next
next:
  %index = phi iWORD [ 0, %entry ], [ %following, %next ]
  %place = getelementptr i8, ptr %text, iWORD %index
  %byte = load i8, ptr %place
  %following = add iWORD %index, 1
  %done = icmp eq i8 %byte, 0
  br i1 %done, label %end, label %next
end:
  ret iWORD %index
}
