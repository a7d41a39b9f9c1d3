; The functions of a C library that `checks.ll` calls. This is appended to `runtime.ll`.

define iWORD @write(i32 signext %file, ptr %data, iWORD %length) nounwind {
  %file.byte = trunc i32 %file to i8
  %file.word = zext i8 %file.byte to iWORD
  %count = call iWORD @system_call(iWORD 64, iWORD %file.word, ptr %data, iWORD %length) ; write
  ret iWORD %count
}

define signext i32 @fflush(ptr %stream) nounwind {
  call void @flush()
  ret i32 0
}

define void @_exit(i32 signext %status) noreturn nounwind {
  %status.byte = trunc i32 %status to i8
  %status.word = zext i8 %status.byte to iWORD
  call iWORD @system_call(iWORD 94, iWORD %status.word, ptr null, iWORD 0) ; exit_group
  unreachable
}

define signext i32 @sigaltstack(ptr %stack, ptr %old) nounwind {
  %stack.word = ptrtoint ptr %stack to iWORD
  call iWORD @system_call(iWORD 132, iWORD %stack.word, ptr %old, iWORD 0) ; sigaltstack
  ret i32 0
}

; The kernel has the flags before the mask, and a C library has them after it.
define signext i32 @sigaction(i32 signext %signal, ptr %action, ptr %old) nounwind {
  %own = alloca { ptr, iWORD, i64 }
  store { ptr, iWORD, i64 } zeroinitializer, ptr %own
  %handler = load ptr, ptr %action
  store ptr %handler, ptr %own
  %flags.place = getelementptr { ptr, [128 x i8], i32 }, ptr %action, i32 0, i32 2
  %flags = load i32, ptr %flags.place
  %own.flags = getelementptr { ptr, iWORD, i64 }, ptr %own, i32 0, i32 1
  store i32 %flags, ptr %own.flags
  %signal.byte = trunc i32 %signal to i8
  %signal.word = zext i8 %signal.byte to iWORD
  call iWORD asm sideeffect "ecall", "={x10},{x17},{x10},{x11},{x12},{x13},~{memory}"(iWORD 134, iWORD %signal.word, ptr %own, ptr null, iWORD 8) ; rt_sigaction
  ret i32 0
}
