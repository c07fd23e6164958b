"""System calls by what a candidate may do with them, each written as name:x86_64:aarch64.

The numbers are those of the kernel's asm/unistd_64.h and asm-generic/unistd.h. A call that is not here does not exist
for a candidate, so one that a later kernel adds is closed from the start.
"""

# The column of each machine, and its AUDIT_ARCH.
MACHINES = {"x86_64": (1, 0xC000003E), "aarch64": (2, 0xC00000B7)}
Table = dict[str, dict[str, int]]


def _table(text: str) -> Table:
    rows = [entry.split(":") for entry in text.split()]
    return {
        machine: {row[0]: int(row[column]) for row in rows if row[column]} for machine, (column, _) in MACHINES.items()
    }


# They act on the caller alone, or Landlock governs them.
HARMLESS = _table("""
    access:21: alarm:37: arch_prctl:158: brk:12:214 capget:125:90 chdir:80:49 clock_getres:229:114
    clock_gettime:228:113 clock_nanosleep:230:115 close:3:57 close_range:436:436 copy_file_range:326:285 creat:85:
    dup:32:23 dup2:33: dup3:292:24 epoll_create:213: epoll_create1:291:20 epoll_ctl:233:21 epoll_pwait:281:22
    epoll_pwait2:441:441 epoll_wait:232: eventfd:284: eventfd2:290:19 execve:59:221 execveat:322:281 exit:60:93
    exit_group:231:94 faccessat:269:48 faccessat2:439:439 fadvise64:221:223 fchdir:81:50 fdatasync:75:83 flock:73:32
    fstat:5:80 fstatfs:138:44 fsync:74:82 ftruncate:77:46 futex:202:98 futex_waitv:449:449 get_mempolicy:239:236
    getcpu:309:168 getcwd:79:17 getdents:78: getdents64:217:61 getegid:108:177 geteuid:107:175 getgid:104:176
    getgroups:115:158 getitimer:36:102 getpeername:52:205 getpgid:121:155 getpgrp:111: getpid:39:172 getppid:110:173
    getpriority:140:141 getrandom:318:278 getresgid:120:150 getresuid:118:148 getrlimit:97:163 getrusage:98:165
    getsid:124:156 getsockname:51:204 getsockopt:55:209 gettid:186:178 gettimeofday:96:169 getuid:102:174 link:86:
    linkat:265:37 lseek:8:62 lstat:6: madvise:28:233 membarrier:324:283 mincore:27:232 mkdir:83: mkdirat:258:34
    mknod:133: mknodat:259:33 mprotect:10:226 mremap:25:216 msync:26:227 munmap:11:215 nanosleep:35:101
    newfstatat:262:79 pause:34: pipe:22: pipe2:293:59 pkey_alloc:330:289 pkey_free:331:290 pkey_mprotect:329:288
    poll:7: ppoll:271:73 pread64:17:67 preadv:295:69 preadv2:327:286 pselect6:270:72 pwrite64:18:68 pwritev:296:70
    pwritev2:328:287 read:0:63 readahead:187:213 readlink:89: readlinkat:267:78 readv:19:65 recvfrom:45:207
    recvmsg:47:212 rename:82: renameat:264:38 renameat2:316:276 restart_syscall:219:128 rmdir:84: rseq:334:293
    rt_sigaction:13:134 rt_sigpending:127:136 rt_sigprocmask:14:135 rt_sigreturn:15:139 rt_sigsuspend:130:133
    rt_sigtimedwait:128:137 sched_get_priority_max:146:125 sched_get_priority_min:147:126 sched_getaffinity:204:123
    sched_getattr:315:275 sched_getparam:143:121 sched_getscheduler:145:120 sched_yield:24:124 select:23:
    sendfile:40:71 sendmsg:46:211 sendto:44:206 set_robust_list:273:99 set_tid_address:218:96 setitimer:38:103
    setpgid:109:154 setrlimit:160:164 setsid:112:157 setsockopt:54:208 shutdown:48:210 sigaltstack:131:132
    signalfd:282: signalfd4:289:74 splice:275:76 stat:4: statfs:137:43 statx:332:291 symlink:88: symlinkat:266:36
    sysinfo:99:179 tee:276:77 time:201: timer_create:222:107 timer_delete:226:111 timer_getoverrun:225:109
    timer_gettime:224:108 timer_settime:223:110 timerfd_create:283:85 timerfd_gettime:287:87 timerfd_settime:286:86
    times:100:153 umask:95:166 uname:63:160 unlink:87: unlinkat:263:35 wait4:61:260 waitid:247:95 write:1:64
    writev:20:66
""")

# Landlock does not govern them. Programs cope better with a refusal of these than with their absence.
REFUSED = _table("""
    accept:43:202 accept4:288:242 bind:49:200 chmod:90: chown:92: connect:42:203 fchmod:91:52 fchmodat:268:53
    fchown:93:55 fchownat:260:54 futimesat:261: lchown:94: listen:50:201 process_vm_readv:310:270
    process_vm_writev:311:271 ptrace:101:117 setgid:106:144 setgroups:116:159 setpriority:141:140 setregid:114:143
    setresgid:119:149 setresuid:117:147 setreuid:113:145 setuid:105:146 socket:41:198 unshare:272:97 utime:132:
    utimensat:280:88 utimes:235:
""")

# They fail as on a file system that lacks them.
UNSUPPORTED = _table("""
    fallocate:285:47 fgetxattr:193:10 flistxattr:196:13 fremovexattr:199:16 fsetxattr:190:7 getxattr:191:8
    lgetxattr:192:9 listxattr:194:11 llistxattr:195:12 lremovexattr:198:15 lsetxattr:189:6 removexattr:197:14
    setxattr:188:5
""")

# Allowed or not by their arguments, or by what this kernel's Landlock governs.
EXAMINED = _table("""
    capset:126:91 clone:56:220 fcntl:72:25 fork:57: ioctl:16:29 kill:62:129 mmap:9:222 open:2: openat:257:56
    prctl:157:167 prlimit64:302:261 rt_sigqueueinfo:129:138 rt_tgsigqueueinfo:297:240 sched_setaffinity:203:122
    seccomp:317:277 socketpair:53:199 tgkill:234:131 tkill:200:130 truncate:76:45 vfork:58:
""")
