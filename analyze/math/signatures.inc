/* Written by tools/make_signatures.py. signatures.h explains the notation. */
/* 9.2, 10.1 */
{"sinf",
  "3D2AAAA5 3E2AAAA3 33A22168 36F0255E 3AB6061A 27C234C5 394CA1F9 37CCF5CE 3FC90FDA 3F22F983 "
  "3C08839E 47CE4780 ",
  "add:0 abs.f*2<3 setp.f:7F800000<1 mul.f:0<2,3 mul.f:3F22F983<3 cvt.if<4 cvt.fi<5,41 "
  "fma.f:3FC90FDA<3,6 fma.f:33A22168<6,7 fma.f:27C234C5<6,8 setp.f:47CE4780<1 shr:17<3,10 shl:8 "
  "or:80000000 mov:0 mov:6 ld*4<29 mad madc:0 st*2 add:4*2 add:1*4<15,21,29,40,42,47 "
  "setp:0*8<15,21,26,30,35,36,40,51,60 and:FF<11,22 add:80<23 shr:5<24 and:80000000<3 add:6<25 "
  "mul:4<27 add*9<0,28,32,33,34,35,36,37,38,44,46,48 and:1F<11 add:20*2<21,22,30,40 "
  "shr*3<16,29,31,35 shl*3<16,21,29,30,40 shr:1E*2<16,29 shl:2*2<16,29 shr:1F*2<29,42 not<22,29 "
  "selp:0:1<22 xor:80000000<26 clz<29 selp*2<22,29 mul:36F0255E*2<41,43 setp:1<29,42 shl:1<29,42 "
  "add:7E<21,40 shl:17<45 shr:7<21 shr:1<21 or<26,29,39 mul.f<9,49 and:1<5,41 "
  "fma.f:37CCF5CE:3AB6061A<22,50 fma.f:394CA1F9:3C08839E<50 fma.f:3D2AAAA5<22,50,52,53 "
  "fma.f:3F000000<50,54 fma.f:3E2AAAA3<50,52,53 fma.f:0<50,56 fma.f><9,49,55,57 "
  "fma.f:3F800000><22,50,55,57 and:2<5,41 fma.f:0:3F800000><22,58,59,61 "},
/* 10.2, 11.2, 11.8, 12.4, 12.9, clang-14, clang-19 */
{"sinf",
  "3BF921FB54442D19 3D2AAABB 3E2AAAA8 394D4153 33A22168 27C234C5 3AB607ED 37CBAC00 3C0885E4 "
  "3FC90FDA 3F22F983 47CE4780 ",
  "add:0 mul.f:3F22F983 cvt.if<1 cvt.fi<2,14?,46 fma.f:3FC90FDA<3 fma.f:33A22168<3,4 "
  "fma.f:27C234C5<3,5 abs.f setp.f:47CE4780<7 setp.f:7F800000<7,8 mul.f:0<9 shr:17<61? shl:8 "
  "or:80000000 mov:0*3 mov:6 ld*4<29 mad madc:0 st*2 add:4*3<14?,20?,25? add:1<14?,15?,21? "
  "setp:0*8<15?,21?,26?,30,35?,36?,39?,46?,47?,56,62? and:FF<11?,22? add:80<23?,59?,63?,70? "
  "shr:5<24 and:80000000<61? add:6<25? mul:4*2<20?,25?,27? "
  "add*6<0,28,32?,33?,34,35?,36?,37?,38?,71? and:1F<11?,24? add:20<22?,30? shr*2<16?,29?,31? "
  "shl*2<16?,22?,29?,30? shr:1E*2<16,29?,64? shl:2*2<16,29?,64? shr:1F*2<29?,42?,65? "
  "not<22?,29?,42? selp:0:1<22? xor:80000000<26? cvt.ii*3<14?,20?,29?,35?,42?,62? shl:20<40? "
  "or*2<34?,35?,40?,41? cvt.di<42?,58? mul.d:3BF921FB54442D19<43 cvt.fd<44 "
  "selp*4><22,26?,29,39?,45,54?,66?,68? and:1<2,14?,46 selp:3F800000<6,10,22?,46,66? "
  "mul.f<6,10,46 fma.f:0<48,49 mov:394D4153 fma.f:37CBAC00:3AB607ED<22?,49 "
  "selp:3C0885E4:3D2AAABB<22?,66? fma.f*3><48,49,50,51?,52?,53,54,55,67? "
  "selp:3E2AAAA8:3EFFFFFF<22?,66? and:2<2,14?,46 fma.f:0:3F800000><22?,54?,57? bfi:20:20<40? "
  "bfe:17:8 shr:20 setp:6<14?,21? xor*3<35?,36?,38?,42?,65?,71? and:E0<11? shf*2<16?,22?,30?,64? "
  "shf:2<16?,64? setp:1*2<42?,47? selp:394D4153<52?,66? add.f:0<54? add:__cudart_i2opi_f "
  "setp:18<40? bfe:1:1D*2<16?,29? "},
/* 13.4 */
{"sinf",
  "3BF921FB54442D19 3D2AAABB 3E2AAAA8 394D4153 33A22168 27C234C5 3AB607ED 37CBAC00 3C0885E4 "
  "3FC90FDA 3F22F983 47CE4780 ",
  "mul.f:3F22F983 cvt.if<0 cvt.fi<1,10,41 fma.f:3FC90FDA<2 fma.f:33A22168<2,3 fma.f:27C234C5<2,4 "
  "abs.f setp.f:47CE4780<6 setp.f:7F800000<6,7 mul.f:0<8 mov:0 add:0 shr:17 and:FF<12? "
  "add:80<13?,61? shl:8 or:80000000 shr:5<14 mad:0:3C439041 shr:20*6 st*7 mad:249D6A67 "
  "mad:ACB2240 add:8<11? mad:3D8A82F mad:4E441529 mad:5D067C92 add:4<17? and:1F<12?,14? "
  "mul:4<17?,27? add*4<11?,23?,29,34?,35?,37,40 ld*3<30 setp:0*6<28,36?,40?,41?,44?,50,59 "
  "add:20<28?,32? shr*2<30?,31?,33? shl*2<28?,30?,31? and:80000000 shr:1E*2<30?,31,62? "
  "shl:2*2<30?,31,62? or<37?,38?,45?,64? shr:1F*2<39?,63? selp*3><30,32,36?,42?,49,56?,60?,66? "
  "xor:80000000<36? selp:0:1<32? xor*3<38,39?,40?,43?,63? cvt.ii*2<44 bfi:20:20<45? "
  "cvt.di<39?,46? mul.d:3BF921FB54442D19<47 cvt.fd<48 and:1<1,10,41 selp:3F800000<5,9,32,41 "
  "mul.f<5,9,41 mov:394D4153 fma.f:37CBAC00:3AB607ED<32?,52 selp:3C0885E4:3D2AAABB<32 "
  "fma.f*3><51,52,53?,54?,55,56,57,58,65? selp:3E2AAAA8:3EFFFFFF<32 fma.f:0<51,52 and:2<1,10,41 "
  "fma.f:0:3F800000><32?,56?,60? and:E0<12? shf*2<28?,31?,32?,62? shf:2<31?,62? shl:20<45? "
  "selp:394D4153<32?,54? add.f:0<56? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"sin",
  "__cudart_sin_cos_coeffs __internal_trig_reduction_slowpathd 3DE5DB65F9785EBA 397B839A252049C0 "
  "3C91A62633145C00 3FF921FB54442D18 3FE45F306DC9C883 3DA8FF8320FD8164 ",
  "add:0*2 and:7FFFFFFF<4? setp:7FF00000<1? setp:0*3<2?,4?,16,25 mul.d:0<3?,4?,27?,29?,33? "
  "mul.d:3FE45F306DC9C883<4? cvt.id<5 st cvt.di<6,14?,15?,30? fma.d:3FF921FB54442D18<4?,8 "
  "fma.d:3C91A62633145C00<8,9 fma.d:397B839A252049C0<8,10 and:7FE00000 setp:41E00000 "
  "call:__internal_trig_reduction_slowpathd<0?,4? ld*7<0?,21 and:1<6,14?,15?,30? "
  "shl:3<6?,14?,15?,16?,30? selp:3DA8FF8320FD8164:3DE5DB65F9785EBA<3 add:1<17? mul:8<17?,19?,28? "
  "add:__cudart_sin_cos_coeffs<20 mul.d<4?,11,14 fma.d*7><4?,11,14,15,18,22,23 "
  "fma.d:3FF0000000000000><3?,22,23 and:2<6,14?,15?,30? fma.d:0:3FF0000000000000><3?,23?,24?,26? "
  "or<2?,3? and:8<17? and<2?,3? mov:0 abs.d setp.d:41E0000000000000 setp.d:7FF0000000000000<31? "
  "selp*2><3?,23?,24?,34?,35? add.d:0<34? "},
/* 12.9, 13.4 */
{"sin",
  "__cudart_sin_cos_coeffs __internal_trig_reduction_slowpathd 3DE5DB65F9785EBA 397B839A252049C0 "
  "3C91A62633145C00 3FF921FB54442D18 3FE45F306DC9C883 3DA8FF8320FD8164 ",
  "and:7FFFFFFF setp:7FF00000<0? setp:0*2<20?,27 or<1?,2? mul.d:0<3?,29? mov:0 "
  "mul.d:3FE45F306DC9C883 cvt.id<6 cvt.di<5,7,14 fma.d:3FF921FB54442D18<8 "
  "fma.d:3C91A62633145C00<8,9 fma.d:397B839A252049C0<8,10 abs.d setp.d:41E0000000000000 "
  "call:__internal_trig_reduction_slowpathd shl:6<5,7,14 cvt.ii<15 and:40<16 "
  "add:__cudart_sin_cos_coeffs<17 mul.d<4,11,14 and:1<5,7,14 setp:1<20? "
  "selp:3DA8FF8320FD8164:3DE5DB65F9785EBA<2?,21? ld*3<18 fma.d*7<4,11,14,19,22,23,24 "
  "fma.d:3FF0000000000000<19,24 selp*2><2,21?,24,25,26,28 and:2<5,7,14 add.d:0<26 "
  "setp.d:7FF0000000000000<12? "},
/* 9.2, 10.1 */
{"cosf",
  "3D2AAAA5 3E2AAAA3 33A22168 36F0255E 3AB6061A 27C234C5 394CA1F9 37CCF5CE 3FC90FDA 3F22F983 "
  "3C08839E 47CE4780 ",
  "add:0 abs.f*2<3 setp.f:7F800000<1 mul.f:0<2,3 mul.f:3F22F983<3 cvt.if<4 cvt.fi<5,41 "
  "fma.f:3FC90FDA<3,6 fma.f:33A22168<6,7 fma.f:27C234C5<6,8 setp.f:47CE4780<1 shr:17<3,10 shl:8 "
  "or:80000000 mov:0 mov:6 ld*4<29 mad madc:0 st*2 add:4*2 add:1*5<5,15,21,29,40,41,42,47 "
  "setp:0*8<15,21,26,30,35,36,40,51,60 and:FF<11,22 add:80<23 shr:5<24 and:80000000<3 add:6<25 "
  "mul:4<27 add*9<0,28,32,33,34,35,36,37,38,44,46,48 and:1F<11 add:20*2<21,22,30,40 "
  "shr*3<16,29,31,35 shl*3<16,21,29,30,40 shr:1E*2<16,29 shl:2*2<16,29 shr:1F*2<29,42 not<22,29 "
  "selp:0:1<22 xor:80000000<26 clz<29 selp*2<22,29 mul:36F0255E*2<41,43 setp:1<29,42 shl:1<29,42 "
  "add:7E<21,40 shl:17<45 shr:7<21 shr:1<21 or<26,29,39 mul.f<9,49 and:1<21 "
  "fma.f:37CCF5CE:3AB6061A<22,50 fma.f:394CA1F9:3C08839E<50 fma.f:3D2AAAA5<22,50,52,53 "
  "fma.f:3F000000<50,54 fma.f:3E2AAAA3<50,52,53 fma.f:0<50,56 fma.f><9,49,55,57 "
  "fma.f:3F800000><22,50,55,57 and:2<21 fma.f:0:3F800000><22,58,59,61 "},
/* 10.2, 11.2, 11.8, 12.4, 12.9, clang-14, clang-19 */
{"cosf",
  "3BF921FB54442D19 3D2AAABB 3E2AAAA8 394D4153 33A22168 27C234C5 3AB607ED 37CBAC00 3C0885E4 "
  "3FC90FDA 3F22F983 47CE4780 ",
  "add:0 mul.f:3F22F983 cvt.if<1 cvt.fi<2,14?,46 fma.f:3FC90FDA<3 fma.f:33A22168<3,4 "
  "fma.f:27C234C5<3,5 abs.f setp.f:47CE4780<7 setp.f:7F800000<7,8 mul.f:0<9 shr:17<61? shl:8 "
  "or:80000000 mov:0*3 mov:6 ld*4<29 mad madc:0 st*2 add:4*3<14?,20?,25? add:1*2<2,14?,15?,21?,46 "
  "setp:0*8<15?,21?,26?,30,35?,36?,39?,46?,47?,56,62? and:FF<11?,22? add:80<23?,59?,63?,70? "
  "shr:5<24 and:80000000<61? add:6<25? mul:4*2<20?,25?,27? "
  "add*6<0,28,32?,33?,34,35?,36?,37?,38?,71? and:1F<11?,24? add:20<22?,30? shr*2<16?,29?,31? "
  "shl*2<16?,22?,29?,30? shr:1E*2<16,29?,64? shl:2*2<16,29?,64? shr:1F*2<29?,42?,65? "
  "not<22?,29?,42? selp:0:1<22? xor:80000000<26? cvt.ii*3<14?,20?,29?,35?,42?,62? shl:20<40? "
  "or*2<34?,35?,40?,41? cvt.di<42?,58? mul.d:3BF921FB54442D19<43 cvt.fd<44 "
  "selp*4><22,26?,29,39?,45,54?,66?,68? and:1<2?,14?,21?,46? selp:3F800000<6,10,22?,46,66? "
  "mul.f<6,10,46 fma.f:0<48,49 mov:394D4153 fma.f:37CBAC00:3AB607ED<22?,49 "
  "selp:3C0885E4:3D2AAABB<22?,66? fma.f*3><48,49,50,51?,52?,53,54,55,67? "
  "selp:3E2AAAA8:3EFFFFFF<22?,66? and:2<21 fma.f:0:3F800000><22?,54?,57? bfi:20:20<40? bfe:17:8 "
  "shr:20 setp:6<14?,21? xor*3<35?,36?,38?,42?,65?,71? and:E0<11? shf*2<16?,22?,30?,64? "
  "shf:2<16?,64? setp:1*2<42?,47? selp:394D4153<52?,66? add.f:0<54? add:__cudart_i2opi_f "
  "setp:18<40? bfe:1:1D*2<16?,29? "},
/* 13.4 */
{"cosf",
  "3BF921FB54442D19 3D2AAABB 3E2AAAA8 394D4153 33A22168 27C234C5 3AB607ED 37CBAC00 3C0885E4 "
  "3FC90FDA 3F22F983 47CE4780 ",
  "mul.f:3F22F983 cvt.if<0 cvt.fi<1,10,41 fma.f:3FC90FDA<2 fma.f:33A22168<2,3 fma.f:27C234C5<2,4 "
  "abs.f setp.f:47CE4780<6 setp.f:7F800000<6,7 mul.f:0<8 mov:0 add:0 shr:17 and:FF<12? "
  "add:80<13?,62? shl:8 or:80000000 shr:5<14 mad:0:3C439041 shr:20*6 st*7 mad:249D6A67 "
  "mad:ACB2240 add:8<11? mad:3D8A82F mad:4E441529 mad:5D067C92 add:4<17? and:1F<12?,14? "
  "mul:4<17?,27? add*4<11?,23?,29,34?,35?,37,40 ld*3<30 setp:0*6<28,36?,40?,41?,44?,51,60 "
  "add:20<28?,32? shr*2<30?,31?,33? shl*2<28?,30?,31? and:80000000 shr:1E*2<30?,31,63? "
  "shl:2*2<30?,31,63? or<37?,38?,45?,65? shr:1F*2<39?,64? selp*3><30,32,36?,42?,49,57?,61?,67? "
  "xor:80000000<36? selp:0:1<32? xor*3<38,39?,40?,43?,64? cvt.ii*2<44 bfi:20:20<45? "
  "cvt.di<39?,46? mul.d:3BF921FB54442D19<47 cvt.fd<48 add:1<1,10,41 and:1<1?,10?,41?,50? "
  "selp:3F800000<5,9,32,41 mul.f<5,9,41 mov:394D4153 fma.f:37CBAC00:3AB607ED<32?,53 "
  "selp:3C0885E4:3D2AAABB<32 fma.f*3><52,53,54?,55?,56,57,58,59,66? selp:3E2AAAA8:3EFFFFFF<32 "
  "fma.f:0<52,53 and:2<50 fma.f:0:3F800000><32?,57?,61? and:E0<12? shf*2<28?,31?,32?,63? "
  "shf:2<31?,63? shl:20<45? selp:394D4153<32?,55? add.f:0<57? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"cos",
  "__cudart_sin_cos_coeffs __internal_trig_reduction_slowpathd 3DE5DB65F9785EBA 397B839A252049C0 "
  "3C91A62633145C00 3FF921FB54442D18 3FE45F306DC9C883 3DA8FF8320FD8164 ",
  "add:0*2 and:7FFFFFFF<4? setp:7FF00000<1? setp:0*3<2?,4?,17,25 mul.d:0<3?,4?,27?,29?,34? "
  "mul.d:3FE45F306DC9C883<4? cvt.id<5 st cvt.di<6,14?,15?,33? fma.d:3FF921FB54442D18<4?,8 "
  "fma.d:3C91A62633145C00<8,9 fma.d:397B839A252049C0<8,10 and:7FE00000 setp:41E00000 "
  "call:__internal_trig_reduction_slowpathd<0?,4? ld*7<0?,21 add:1*2<6,14?,15?,18?,33? "
  "and:1<16,30? shl:3<16?,17?,30? selp:3DA8FF8320FD8164:3DE5DB65F9785EBA<3 mul:8<16?,18?,28? "
  "add:__cudart_sin_cos_coeffs<20 mul.d<4?,11,14 fma.d*7><4?,11,14,15,19,22,23 "
  "fma.d:3FF0000000000000><3?,22,23 and:2<16,30? fma.d:0:3FF0000000000000><3?,23?,24?,26? "
  "or<2?,3? and:8<18? and<2?,3? mov:1 abs.d setp.d:41E0000000000000 mov:0 "
  "setp.d:7FF0000000000000<31? selp*2><3?,23?,24?,35?,36? add.d:0<35? "},
/* 12.9, 13.4 */
{"cos",
  "__cudart_sin_cos_coeffs __internal_trig_reduction_slowpathd 3DE5DB65F9785EBA 397B839A252049C0 "
  "3C91A62633145C00 3FF921FB54442D18 3FE45F306DC9C883 3DA8FF8320FD8164 ",
  "and:7FFFFFFF setp:7FF00000<0? setp:0*2<21?,28 or<1?,2? mul.d:0<3?,30? mov:1 "
  "mul.d:3FE45F306DC9C883 cvt.id<6 cvt.di<7,14 fma.d:3FF921FB54442D18<8 "
  "fma.d:3C91A62633145C00<8,9 fma.d:397B839A252049C0<8,10 abs.d setp.d:41E0000000000000 "
  "call:__internal_trig_reduction_slowpathd add:1<7,14 shl:6<5,15 cvt.ii<16 and:40<17 "
  "add:__cudart_sin_cos_coeffs<18 mul.d<4,11,14 and:1<5,15 setp:1<21? "
  "selp:3DA8FF8320FD8164:3DE5DB65F9785EBA<2?,22? ld*3<19 fma.d*7<4,11,14,20,23,24,25 "
  "fma.d:3FF0000000000000<20,25 selp*2><2,22?,25,26,27,29 and:2<5,15 add.d:0<27 "
  "setp.d:7FF0000000000000<12? "},
/* 9.2, 10.1 */
{"sincosf",
  "3D2AAAA5 3E2AAAA3 33A22168 36F0255E 3AB6061A 27C234C5 394CA1F9 37CCF5CE 3FC90FDA 3F22F983 "
  "3C08839E 47CE4780 ",
  "add:0 abs.f*2<3 setp.f:7F800000<1 mul.f:0<2,3 mul.f:3F22F983<3 cvt.if<4 cvt.fi<5,41 "
  "fma.f:3FC90FDA<3,6 fma.f:33A22168<6,7 fma.f:27C234C5<6,8 setp.f:47CE4780<1 shr:17<3,10 "
  "bfe:17:8<3 add:80<12 shl:8 or:80000000 shr:5<13 mov:0 mov:6 ld*4<29 mad madc:0 st*2 add:4*2 "
  "add:1*5<5,18,24,29,40,41,42,47 setp:0*8<18,24,26,30,35,36,40,60 and:80000000<3,25 add:6<16 "
  "mul:4<27 add*9<0,28,32,33,34,35,36,37,38,44,46,48 and:1F<11 add:20*2<24,25,30,40 "
  "shr*3<19,29,31,35 shl*3<19,24,29,30,40 shr:1E*2<19,29 shl:2*2<19,29 shr:1F*2<29,42 "
  "not*2<25,29,43 selp:0:1<25 xor:80000000<26 clz<29 selp*6><25,29,37,41,54,58 "
  "mul:36F0255E*2<41,43 setp:1*2<29,42,59 shl:1<29,42 add:7E<24,40 shl:17<45 shr:7<24 shr:1<24 "
  "or<26,29,39 mul.f<9,49 fma.f:37CCF5CE:3AB6061A<50 fma.f:3D2AAAA5<50,51 fma.f:3F000000<50,52 "
  "fma.f:3F800000<50,53 fma.f:394CA1F9:3C08839E<50 fma.f:3E2AAAA3<50,55 fma.f:0<50,56 "
  "fma.f<9,49,57 and:1<5,41 and:2*2<5,24,41 "},
/* 10.2, 11.2, 11.8, 12.4, 12.9, clang-14, clang-19 */
{"sincosf",
  "3BF921FB54442D19 3D2AAABB 3E2AAAA8 394D4153 33A22168 27C234C5 3AB607ED 37CBAC00 3C0885E4 "
  "3FC90FDA 3F22F983 47CE4780 ",
  "add:0 mul.f:3F22F983 cvt.if<1 cvt.fi<2,17?,46 fma.f:3FC90FDA<3 fma.f:33A22168<3,4 "
  "fma.f:27C234C5<3,5 abs.f setp.f:47CE4780<7 setp.f:7F800000<7,8 mul.f:0<9 shr:17<61? bfe:17:8 "
  "add:80<12?,63?,64?,68? shl:8 or:80000000 shr:5<13 mov:0*3 mov:6 ld*4<29 mad madc:0 st*2 "
  "add:4*3<16?,17?,23? add:1*2<2,17?,18?,24?,46 setp:0*8<18?,24?,26?,30,35?,36?,39?,46?,58,62? "
  "and:80000000<25?,61? add:6<16? mul:4*2<16?,23?,27? add*6<0,28,32?,33?,34,35?,36?,37?,38?,69? "
  "and:1F<11?,13? add:20<25?,30? shr*2<19?,29?,31? shl*2<19?,25?,29?,30? shr:1E*2<19,29?,65? "
  "shl:2*2<19,29?,65? shr:1F*2<29?,42?,66? not*2<25?,29?,42?,57? selp:0:1<25? xor:80000000<26? "
  "cvt.ii*3<17?,23?,29?,35?,42?,62? shl:20<40? or*2<34?,35?,40?,41? cvt.di<42?,59? "
  "mul.d:3BF921FB54442D19<43 cvt.fd<44 selp*7><25,26?,29,37?,39?,45,46,51,55,57? mul.f<6,10,46 "
  "fma.f:37CBAC00:3AB607ED<47 fma.f:3D2AAABB<47,48 fma.f:3EFFFFFF<47,49 fma.f:3F800000<47,50 "
  "fma.f:0<6,10,46,47 fma.f:394D4153:3C0885E4<47 fma.f:3E2AAAA8<47,53 fma.f<6,10,46,52,54 "
  "and:1<2,17?,46 setp:1*2<42?,56 and:2*2<2,17?,24,46 bfi:20:20<40? shr:20 setp:6<17?,24? "
  "xor*3<35?,36?,38?,42?,66?,69? and:FF<11? and:E0<11? shf*2<19?,25?,30?,65? shf:2<19?,65? "
  "add:__cudart_i2opi_f setp:18<40? bfe:1:1D*2<19?,29? "},
/* 13.4 */
{"sincosf",
  "3BF921FB54442D19 3D2AAABB 3E2AAAA8 394D4153 33A22168 27C234C5 3AB607ED 37CBAC00 3C0885E4 "
  "3FC90FDA 3F22F983 47CE4780 ",
  "mul.f:3F22F983 cvt.if<0 cvt.fi<1,10,41 fma.f:3FC90FDA<2 fma.f:33A22168<2,3 fma.f:27C234C5<2,4 "
  "abs.f setp.f:47CE4780<6 setp.f:7F800000<6,7 mul.f:0<8 mov:0 add:0 shr:17 and:FF<12? "
  "add:80*2<12?,13?,32?,63? shl:8 or:80000000 shr:5<14 mad:0:3C439041 shr:20*6 st*7 mad:249D6A67 "
  "mad:ACB2240 add:8<11? mad:3D8A82F mad:4E441529 mad:5D067C92 add:4<17? and:1F*2<12?,14? "
  "mul:4<17?,27? add*4<11?,23?,29,34?,35?,36,39 ld*3<30 setp:0*6<28,39?,40?,41?,44?,59?,61 "
  "add:20<28? shl*2<28?,30?,31? shr*2<30?,31?,33? shr:1E*2<30?,31,64? shl:2*2<30?,31,64? "
  "or<36?,37?,45?,66? shr:1F*2<38?,65? and:80000000 selp*7><30,32,40?,41,42?,49,54,58,60? "
  "xor:80000000<40? selp:0:1<32? xor*3<37,38?,39?,43?,65? cvt.ii*2<44 bfi:20:20<45? "
  "cvt.di<38?,46? mul.d:3BF921FB54442D19<47 cvt.fd<48 mul.f<5,9,41 fma.f:37CBAC00:3AB607ED<50 "
  "fma.f:3D2AAABB<50,51 fma.f:3EFFFFFF<50,52 fma.f:3F800000<50,53 fma.f:0<5,9,41,50 "
  "fma.f:394D4153:3C0885E4<50 fma.f:3E2AAAA8<50,56 fma.f<5,9,41,55,57 and:1<1,10,41 setp:1<59? "
  "and:2*2<1,10,41,62 add:1<1,10,41 and:E0<12? shf*2<28?,31?,32?,64? shf:2<31?,64? shl:20<45? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"sincos",
  "__internal_trig_reduction_slowpathd 3FA5555555555551 3FC5555555555554 3E5AE5F12CB0D246 "
  "3F56C16C16C15D47 3DE5DB65F9785EBA 3EC71DE369ACE392 3F2A01A019DB62A1 397B839A252049C0 "
  "3C91A62633145C00 3FF921FB54442D18 3E927E4F8E06E6D9 ",
  "add:0*2 and:7FFFFFFF<4? setp:7FF00000<1? setp:0*2<2?,4?,32?,36 mul.d:0<3?,4?,37?,38?,42? "
  "mul.d:3FE45F306DC9C883<4? cvt.id<5 st cvt.di<6,14?,15?,39? fma.d:3FF921FB54442D18<4?,8 "
  "fma.d:3C91A62633145C00<8,9 fma.d:397B839A252049C0<8,10 and:7FE00000 setp:41E00000 "
  "call:__internal_trig_reduction_slowpathd<0?,4? ld<0? mul.d<4?,11,14 "
  "fma.d:3DA8FF8320FD8164:3E21EEA7C1EF8528<16 fma.d:3E927E4F8E06E6D9<16,17 "
  "fma.d:3EFA01A019DDBCE9<16,18 fma.d:3F56C16C16C15D47<16,19 fma.d:3FA5555555555551<16,20 "
  "fma.d:3FE0000000000000<16,21 fma.d:3FF0000000000000><16,22 "
  "fma.d:3DE5DB65F9785EBA:3E5AE5F12CB0D246<16 fma.d:3EC71DE369ACE392<16,24 "
  "fma.d:3F2A01A019DB62A1<16,25 fma.d:3F81111111110818<16,26 fma.d:3FC5555555555554<16,27 "
  "fma.d:0<16,28 fma.d><4?,11,14,29 xor:80000000*3><3,23?,30,31,34?,35? and:1<6,14?,15?,39? "
  "setp:1<32? not<33?,43? selp*2><3?,23?,30?,31?,33?,34? and:2<6,14?,15?,39? or<2?,3? and<2?,3? "
  "mov:0 abs.d setp.d:41E0000000000000 setp.d:7FF0000000000000<40? xor:0<33? "},
/* 9.2, 10.1 */
{"tanf",
  "3B86D46D 33A22168 36F0255E 3F52B7F4 27C234C5 3FC90FDA 3F22F983 401E09D0 47CE4780 ",
  "add:0 abs.f*2<3 setp.f:7F800000<1 mul.f:0<2,3 mul.f:3F22F983<3 cvt.if<4 cvt.fi<5,41 "
  "fma.f:3FC90FDA<3,6 fma.f:33A22168<6,7 fma.f:27C234C5<6,8 setp.f:47CE4780<1 shr:17<3,10 shl:8 "
  "or:80000000 mov:0 mov:6 ld*4<29 mad madc:0 st*2 add:4*2 add:1*4<15,21,29,40,42,47 "
  "setp:0*6<15,21,26,30,35,36,40 and:FF<11,22 add:80<23 shr:5<24 and:80000000<3 add:6<25 mul:4<27 "
  "add*9<0,28,32,33,34,35,36,37,38,44,46,48 and:1F<11 add:20*2<21,22,30,40 shr*3<16,29,31,35 "
  "shl*3<16,21,29,30,40 shr:1E*2<16,29 shl:2*2<16,29 shr:1F*2<29,42 not<22,29 selp:0:1<22 "
  "xor:80000000<26 clz<29 selp*2<22,29 mul:36F0255E*2<41,43 setp:1*2<29,42,55 shl:1<29,42 "
  "add:7E<21,40 shl:17<45 shr:7<21 shr:1<21 or<26,29,39 mul.f*3<9,49,50,51,53 "
  "fma.f:3B86D46D:3F52B7F4<50 add.f:401E09D0<50 rcp.f<52 fma.f><9,49,50 and:1<5,41 "
  "div.f:3F800000><43,54,56 "},
/* 10.2, 11.2, 11.8, 12.4, 12.9, clang-14, clang-19 */
{"tanf",
  "3BF921FB54442D19 3EAAAA88 33A22168 27C234C5 3A00B43C 3E089438 3FC90FDA 3F22F983 3B560000 "
  "3D5B0000 47CE4780 ",
  "add:0 mul.f:3F22F983 cvt.if<1 cvt.fi<2,14?,46 fma.f:3FC90FDA<3 fma.f:33A22168<3,4 "
  "fma.f:27C234C5<3,5 abs.f*2<6,10,46 setp.f:47CE4780<7 setp.f:7F800000<7,8 mul.f:0<9 shr:17<61? "
  "shl:8 or:80000000 mov:0*3 mov:6 ld*4<29 mad madc:0 st*2 add:4*3<14?,20?,25? add:1<14?,15?,21? "
  "setp:0*6<15?,21?,26?,30,35?,36?,39?,46?,62? and:FF<11?,22? add:80<23?,59?,63?,67? shr:5<24 "
  "and:80000000<61? add:6<25? mul:4*2<20?,25?,27? add*6<0,28,32?,33?,34,35?,36?,37?,38?,68? "
  "and:1F<11?,24? add:20<22?,30? shr*2<16?,29?,31? shl*2<16?,22?,29?,30? shr:1E*2<16,29?,64? "
  "shl:2*2<16,29?,64? shr:1F*2<29?,42?,65? not<22?,29?,42?,69? selp:0:1<22? xor:80000000<26? "
  "cvt.ii*3<14?,20?,29?,35?,42?,62? shl:20<40? or*2<34?,35?,40?,41? cvt.di<42?,58? "
  "mul.d:3BF921FB54442D19<43 cvt.fd<44 selp*5><6,10,22,26?,29,39?,45,46,53,54,56?,57? "
  "mul.f*2<6,10,46,47 fma.f:3B560000:3C190000<47 fma.f:3CC70000<47,48 fma.f:3D5B0000<47,49 "
  "fma.f:3E089438<47,50 fma.f:3EAAAA88<47,51 fma.f<6,10,46,47,52 setp.f:3A00B43C<7 and:1<2,14?,46 "
  "setp:1*2<42?,55 rcp.f><37?,46,56?,57? bfi:20:20<40? bfe:17:8 shr:20 setp:6<14?,21? "
  "xor*3<35?,36?,38?,42?,65?,68? and:E0<11? shf*2<16?,22?,30?,64? shf:2<16?,64? "
  "add:__cudart_i2opi_f setp:18<40? bfe:1:1D*2<16?,29? xor:0<56? "},
/* 13.4 */
{"tanf",
  "3BF921FB54442D19 3EAAAA88 33A22168 27C234C5 3A00B43C 3E089438 3FC90FDA 3F22F983 3B560000 "
  "3D5B0000 47CE4780 ",
  "mul.f:3F22F983 cvt.if<0 cvt.fi<1,10,41 fma.f:3FC90FDA<2 fma.f:33A22168<2,3 fma.f:27C234C5<2,4 "
  "abs.f*2<5,9,41 setp.f:47CE4780<6 setp.f:7F800000<6,7 mul.f:0<8 mov:0 add:0 shr:17 and:FF<12? "
  "add:80*2<12?,13?,32?,61? shl:8 or:80000000 shr:5<14 mad:0:3C439041 shr:20*6 st*7 mad:249D6A67 "
  "mad:ACB2240 add:8<11? mad:3D8A82F mad:4E441529 mad:5D067C92 add:4<17? and:1F*2<12?,14? "
  "mul:4<17?,27? add*4<11?,23?,29,34?,35?,36,39 ld*3<30 setp:0*4<28,39?,40?,41?,44?,58? "
  "add:20<28? shl*2<28?,30?,31? shr*2<30?,31?,33? shr:1E*2<30?,31,62? shl:2*2<30?,31,62? "
  "or<36?,37?,45?,64? shr:1F*2<38?,63? and:80000000 selp*5><5,9,30,32,40?,41,42?,49,56,57,59?,60 "
  "xor:80000000<40? selp:0:1<32? xor*3<37,38?,39?,43?,63? cvt.ii*2<44 bfi:20:20<45? "
  "cvt.di<38?,46? mul.d:3BF921FB54442D19<47 cvt.fd<48 mul.f*2<5,9,41,50 "
  "fma.f:3B560000:3C190000<50 fma.f:3CC70000<50,51 fma.f:3D5B0000<50,52 fma.f:3E089438<50,53 "
  "fma.f:3EAAAA88<50,54 fma.f<5,9,41,50,55 setp.f:3A00B43C<6 and:1<1,10,41 setp:1<58? rcp.f<41 "
  "and:E0<12? shf*2<28?,31?,32?,62? shf:2<31?,62? shl:20<45? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"tan",
  "__internal_trig_reduction_slowpathd 3FD555555555555E 3F6D6D2E7AE49FBC 3F9664F485D25660 "
  "3EE48DAC2799BCB9 3EF9757C5B27EBB1 3FABA1BA1BABF31D 3F434BC1B206DA62 3F8226E3A816A776 "
  "3F119F5341BFBA57 397B839A252049C0 3C91A62633145C00 ",
  "add:0*2 and:7FFFFFFF<4? setp:7FF00000<1? setp:0<2?,4?,32? mul.d:0<3?,4?,37?,40?,45? "
  "mul.d:3FE45F306DC9C883<4? cvt.id<5 st cvt.di<6,14?,15?,41? fma.d:3FF921FB54442D18<4?,8 "
  "fma.d:3C91A62633145C00<8,9 fma.d:397B839A252049C0<8,10 and:7FE00000 setp:41E00000 "
  "call:__internal_trig_reduction_slowpathd<0?,4? ld<0? mul.d*2<4?,11,14,16,30 "
  "fma.d:3EE48DAC2799BCB9:3EF9757C5B27EBB1<16 fma.d:3F0980E90FD91E04<16,17 "
  "fma.d:3EFAE2B0417D7E1D<16,18 fma.d:3F119F5341BFBA57<16,19 fma.d:3F15E791A00F6919<16,20 "
  "fma.d:3F2FF2E7FADEC73A<16,21 fma.d:3F434BC1B206DA62<16,22 fma.d:3F57DB18EF2F83F9<16,23 "
  "fma.d:3F6D6D2E7AE49FBC<16,24 fma.d:3F8226E3A816A776<16,25 fma.d:3F9664F485D25660<16,26 "
  "fma.d:3FABA1BA1BABF31D<16,27 fma.d:3FC11111111105D2<16,28 fma.d:3FD555555555555E<16,29 "
  "fma.d*6><4?,11,14,16,31,34,35,36 and:1<6,14?,15?,41? setp:1<32? add.d<4?,11,14,31,33?,39?,44? "
  "rcp.d<31 fma.d:3FF0000000000000*2<31,35 or<2?,3? xor:0<33? not<3?,33?,38?,41? and<2?,3? mov:0 "
  "abs.d setp.d:41E0000000000000 mov:1 setp.d:7FF0000000000000<42? "},
/* 9.2, 10.1 */
{"sinpif",
  "3D2AAAA5 3E2AAAA3 34222169 3AB6061A 394CA1F9 37CCF5CE 40490FDA 3C08839E ",
  "add.f cvt.ff*2<0 cvt.if<1 fma.f:3F000000*2<1,6,11 mul.f:34222169<3 fma.f:40490FDA<3,4 mul.f<5 "
  "and:1<2 setp:0*2<7,16 fma.f:37CCF5CE:3AB6061A<6,8 fma.f:394CA1F9:3C08839E<6 "
  "fma.f:3D2AAAA5<6,8,9,10 fma.f:3E2AAAA3<6,9,10 fma.f:0<6,12 fma.f><3,5,13 "
  "fma.f:3F800000><3,6,8,13 and:2<2 fma.f:0:3F800000><8,14,15,17,19 setp.f<1 mul.f:0><18 "},
/* 10.2, 11.2, 11.8 */
{"sinpif",
  "3D2AAABB 3E2AAAA8 394D4153 34222169 3AB607ED 40490FDA 37CBAC00 3C0885E4 ",
  "add.f cvt.ff*2<0 cvt.if<1 fma.f:3F000000<1 mul.f:34222169<3 fma.f:40490FDA<3,4 mul.f<5 and:1<2 "
  "setp:0*2<7?,16 selp:3F800000<5,8?,20?,21? fma.f:0<6,9 mov:394D4153 "
  "fma.f:37CBAC00:3AB607ED<6,8?,21? selp:3C0885E4:3D2AAABB<8?,20?,21? "
  "fma.f*3><6,9,10,11,12,13,14,15 selp:3E2AAAA8:3EFFFFFF<8?,20?,21? and:2<2 "
  "fma.f:0:3F800000><8,14,17,19 setp.f<1 mul.f:0><18 setp:1*2<7? not*2<20? "},
/* 12.4, 12.9, 13.4, clang-14, clang-19 */
{"sinpif",
  "40A55DF6 3FAAD2E0 3F17ACC9 3E684E12 40233590 409DE9E6 40490FDB 4081E0CF ",
  "add.f*2<0?,28? cvt.ff*3<0 cvt.if<1?,16? fma.f:3F000000<1?,16? and:1<2 mul.f<3 setp:0*2<4?,17 "
  "mov:3F17ACC9 fma.f:3E684E12:3FAAD2E0<5,6? selp:40233590:4081E0CF<6?,26? "
  "fma.f*3<5?,7?,8?,9?,10?,11?,12?,14?,32? selp:409DE9E6:40A55DF6<6?,26? selp:0:3F800000<6?,26? "
  "selp:3F800000<3?,6?,26? fma.f:0*2<3?,5,13?,14?,22? fma.f:40490FDB<3,10?,14? "
  "selp*5><0?,1?,6,10?,15,16,18,19?,20?,25?,26?,30?,31? and:2<2 add.f:0<16 setp.f<1 mul.f:0><19? "
  "fma.f:3F17ACC9:40233590<5? fma.f:40A55DF6<5?,21? fma.f:4081E0CF<5?,8? fma.f:409DE9E6<5?,23? "
  "fma.f:3F800000<5?,24? setp:1<4? and:80000000<0? or:3F000000<27? abs.f<0? setp.f:4B000000<29? "
  "setp.f:3F000000<29? selp:3F17ACC9<8?,26? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"sinpi",
  "__cudart_sin_cos_coeffs 3DE5DB65F9785EBA 400921FB54442D18 3CA1A62633145C07 3DA8FF8320FD8164 ",
  "add:100000 cvt.dd*2<0?,30? cvt.id<1?,26? cvt.ii<2 fma.d:3FE0000000000000<1?,26? "
  "mul.d:3CA1A62633145C07<4 fma.d:400921FB54442D18<4,5 and:1*2<2?,3?,32? mul.d<6 setp:1<7? not<9? "
  "selp:3DA8FF8320FD8164:3DE5DB65F9785EBA<9?,10?,18? shl:6<2?,7? "
  "add:__cudart_sin_cos_coeffs<12?,22?,25? ld*6<13 fma.d*7><6,8,11,14,15 "
  "fma.d:3FF0000000000000><8,10?,15,18? and:2<3 setp:0*2<7?,17 "
  "fma.d:0:3FF0000000000000><15?,16?,18?,19?,21? setp.d<1 mul.d:0><20? and:40<12? shl:3<3?,7? "
  "and:8<23? mul:8<23?,24? selp*5><0?,9?,15?,16?,18?,20?,21?,26?,27?,28?,33? add.d:0<26? "
  "abs.d*2<0?,31? setp.d:3FE0000000000000<28? add.d:3FE0000000000000<28? selp:0<1?,29? shr:3F<0? "
  "setp.d:4330000000000000<28? "},
/* 9.2, 10.1 */
{"cospif",
  "3D2AAAA5 3E2AAAA3 34222169 3AB6061A 394CA1F9 37CCF5CE 40490FDA 3C08839E ",
  "abs.f<2 setp.f:4B800000<0 mul.f:0<1,2 add.f<2 cvt.ff<3 cvt.if<4 fma.f:3F000000*2<2,4,10,15 "
  "mul.f:34222169<6 fma.f:40490FDA<6,7 add:1<5 mul.f<8 and:1<9 setp:0*2<11,20 "
  "fma.f:37CCF5CE:3AB6061A<10,12 fma.f:394CA1F9:3C08839E<10 fma.f:3D2AAAA5<10,12,13,14 "
  "fma.f:3E2AAAA3<10,13,14 fma.f:0<10,16 fma.f><6,8,17 fma.f:3F800000><6,10,12,17 and:2<9 "
  "fma.f:0:3F800000><12,18,19,21 "},
/* 10.2, 11.2, 11.8 */
{"cospif",
  "3D2AAABB 3E2AAAA8 394D4153 34222169 3AB607ED 40490FDA 37CBAC00 3C0885E4 ",
  "abs.f<2 setp.f:4B800000<0 mul.f:0<1,2 add.f<2 cvt.ff<3 cvt.if<4 fma.f:3F000000<2,4 "
  "mul.f:34222169<6 fma.f:40490FDA<6,7 add:1<5 mul.f<8 and:1<9 setp:0*2<11?,20 "
  "selp:3F800000<8,12?,22?,23? fma.f:0<10,13 mov:394D4153 fma.f:37CBAC00:3AB607ED<10,12?,23? "
  "selp:3C0885E4:3D2AAABB<12?,22?,23? fma.f*3><10,13,14,15,16,17,18,19 "
  "selp:3E2AAAA8:3EFFFFFF<12?,22?,23? and:2<9 fma.f:0:3F800000><12,18,21 setp:1*2<11? not*2<22? "},
/* 12.4, 12.9, 13.4, clang-14, clang-19 */
{"cospif",
  "40A55DF6 3FAAD2E0 3F17ACC9 3E684E12 40233590 409DE9E6 40490FDB 4081E0CF ",
  "abs.f*2<2?,3? setp.f:4B800000<0 mul.f:0<1?,2? add.f*2<2?,3?,20?,30? cvt.ff*2<3 cvt.if<4?,20? "
  "fma.f:3F000000<2?,4?,20? add:1<5 and:1<5?,7? mul.f<6 setp:0*2<8?,21 mov:3F17ACC9 "
  "fma.f:3E684E12:3FAAD2E0<9,10? selp:40233590:4081E0CF<10?,28? "
  "fma.f*3<9?,11?,12?,13?,14?,15?,16?,18?,33? selp:409DE9E6:40A55DF6<10?,28? "
  "selp:0:3F800000<10?,28? selp:3F800000<6?,10?,28? fma.f:0*2<6?,9,17?,18?,24? "
  "fma.f:40490FDB<6,14?,18? selp*5><1?,2?,3?,4?,10,14?,19,20,22,27?,28?,31?,32? and:2<7 "
  "add.f:0<20 fma.f:3F17ACC9:40233590<9? fma.f:40A55DF6<9?,23? fma.f:4081E0CF<9?,12? "
  "fma.f:409DE9E6<9?,25? fma.f:3F800000<9?,26? setp:1<8? and:80000000<3? or:3F000000<29? "
  "setp.f:4B000000<0? setp.f:3F000000<0? selp:3F17ACC9<12?,28? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"cospi",
  "__cudart_sin_cos_coeffs 3DE5DB65F9785EBA 400921FB54442D18 3CA1A62633145C07 3DA8FF8320FD8164 ",
  "add<2? setp:797FFFFF<0?,23? mul.d:0<1?,2? add:100000<2?,26? cvt.dd<2?,3?,26?,33? cvt.id<4?,26? "
  "cvt.ii*2<5,27? fma.d:3FE0000000000000<2?,4?,26? mul.d:3CA1A62633145C07<7 "
  "fma.d:400921FB54442D18<7,8 add:1*2<6,12? and:1*2<5?,10?,35? shl:3<10?,11? mul.d<9 "
  "setp:0*2<11?,21 selp:3DA8FF8320FD8164:3DE5DB65F9785EBA<14?,29? mul:8<10?,12?,24? "
  "add:__cudart_sin_cos_coeffs<16?,28? ld*6<17 fma.d*7><9,13,15,18,19 "
  "fma.d:3FF0000000000000><13,14?,19 and:2<10 fma.d:0:3FF0000000000000><14?,19?,20?,22? shl:1<2? "
  "and:8<12? setp:79800000<0?,23? selp*5><2?,3?,14?,19?,20?,25?,26?,29?,30?,31?,36? shl:6<10? "
  "and:40<6? setp:1<11? add.d:0<26? abs.d*2<3?,26?,34? setp.d:3FE0000000000000<31? "
  "add.d:3FE0000000000000<31? selp:0<4?,32? shr:3F<3?,26? setp.d:4330000000000000<31? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8 */
{"asinf",
  "3E2AAB94 3C94D2E9 3D994929 3D53F941 3F11EB85 3FC90FDB 3D3F841F ",
  "abs.f add.f:3F800000<0 mul.f:3F000000<1 sqrt.f<2 setp.f:3F11EB85<0 selp*3><0,3,4,5,11,12,13,15 "
  "mul.f*2<5,6,10 fma.f:3C94D2E9:3D53F941<6 fma.f:3D3F841F<6,7 fma.f:3D994929<6,8 "
  "fma.f:3E2AAB94<6,9 fma.f<5,6 fma.f:3FC90FDB:40000000<11 setp.f:7F800000<5 and:80000000 or<5,14 "},
/* 12.4, 12.9, 13.4, clang-14, clang-19 */
{"asinf",
  "3C99CA97 3D4DD2F7 3E2AAC04 3FD774EB 3D993CCF 3F0F5C29 3F6EE581 3D3F90E8 ",
  "abs.f*2<10? fma.f:3F000000:3F000000<0 rsqrt.f<1 mul.f*3<1,2,3,10,14 mul.f:3F000000<2 "
  "fma.f:3F000000<3,4 fma.f*2<3,5,10 setp.f:3F800000<0 selp:0<6,7 setp.f:3F0F5C29<0 "
  "selp*4><0,6,8,9,10?,16,17?,19?,20?,21?,24? fma.f:3C99CA97:3D4DD2F7<3 fma.f:3D3F90E8<3,11 "
  "fma.f:3D993CCF<3,12 fma.f:3E2AAC04<3,13 mul.f:40000000<6 fma.f:3F6EE581:3FD774EB<15 "
  "setp.f:7F800000<10? and:80000000<20? or><10?,18?,19? setp.f<10?,19? copysign.f<10? shr:1F "
  "and:1<22? setp:1<23? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"asin",
  "3FC5555555555F4D 3F924EAF3526861B 3FA6DB6DC27FA92B 3F96E91483144EF7 3F8D0AF961BA53B0 "
  "3FB11E52CC2F79AE 3FE921FB54442D18 3C91A62633145C07 3F91DF02A31E6CB7 3FB0066BDC1895E9 "
  "3FB333333320F91B 3FB3823B180754AF ",
  "abs.f setp.f:3FE26666<0?,32? mul.d*4<1,2,14,17,18 "
  "fma.d:3FB0066BDC1895E9:3FB3823B180754AF*2<2,17 fma.d:3FB11E52CC2F79AE*2<2,3,17 "
  "fma.d:3F924EAF3526861B*2<2,4,17 fma.d:3F91DF02A31E6CB7*2<2,5,17 "
  "fma.d:3F847D18B0EEC6CC*2<2,6,17 fma.d:3F8D0AF961BA53B0*2<2,7,17 "
  "fma.d:3F91BF7734CF1C48*2<2,8,17 fma.d:3F96E91483144EF7*2<2,9,17 "
  "fma.d:3F9F1C6E0A4F9F81*2<2,10,17 fma.d:3FA6DB6DC27FA92B*2<2,11,17 "
  "fma.d:3FB333333320F91B*2<2,12,17 fma.d:3FC5555555555F4D*2<2,13,17 fma.d*6><2,15,17,18,19,20 "
  "abs.d*2<27? fma.d:3FE0000000000000:3FE0000000000000<16 rsqrt.d<17 add:100000<18 "
  "fma.d:3FF0000000000000<15,18 setp:0<17 selp:7FF8000000000000<15,21 setp.d:0<17 "
  "selp*2><16?,17,22,23,36? mul.d:4000000000000000<24 fma.d:3C91A62633145C07<2,25 "
  "add.d:3FE921FB54442D18*2><25?,28 add.d<26,27?,33? and:80000000 or><27?,29? copysign.d><27? "
  "and:7FFFFFFF fma.d:3FE921FB54442D18:4000000000000000<24? shr:3F and:1<34? setp:1<35? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8 */
{"acosf",
  "3E2AAB94 3C94D2E9 3D994929 3D53F941 3F11EB85 40490FDB 3FC90FDB 3D3F841F ",
  "abs.f add.f:3F800000<0 mul.f:3F000000<1 sqrt.f<2 setp.f:3F11EB85<0 selp*3><0,3,4,5,12,13,14,15 "
  "mul.f*2<5,6,10 fma.f:3C94D2E9:3D53F941<6 fma.f:3D3F841F<6,7 fma.f:3D994929<6,8 "
  "fma.f:3E2AAB94<6,9 fma.f<5,6 add.f<11 add.f:3FC90FDB<11 setp.f:0 add.f:40490FDB<5 "},
/* 12.4, 12.9, 13.4, clang-14, clang-19 */
{"acosf",
  "3E2AAAC6 3C8B1ABB 3D372139 3D9993DB 3FD774EB 3D10ECEF 3F0F5C29 3F6EE581 3CFC028C ",
  "abs.f*2<10? fma.f:3F000000:3F000000<0 rsqrt.f<1 mul.f*3<1,2,3,10?,12?,17,20? mul.f:3F000000<2 "
  "fma.f:3F000000<3,4 fma.f*2<3,5,10?,12?,20? setp.f:3F800000<0 selp:0<6,7 setp.f:3F0F5C29*2<0 "
  "selp*5><0,6,8,9,10,18,19,23? and:80000000 or<10?,11? fma.f:3C8B1ABB:3D10ECEF<3 "
  "fma.f:3CFC028C<3,13 fma.f:3D372139<3,14 fma.f:3D9993DB<3,15 fma.f:3E2AAAC6<3,16 "
  "fma.f:3F6EE581:3FD774EB<10 add.f<10 copysign.f<10? shr:1F and:1<21? setp:1<22? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"acos",
  "3FB5555555555555 3FC5555555555F4D 3F76DB6DB6DC9F2C 3EBAC2FE66FAAC4B 3F924EAF3526861B "
  "3FA6DB6DC27FA92B 3EC715B371155F70 3F96E91483144EF7 3ED9A9B88EFCD9B8 3F1C9A88C3BCA540 "
  "3F8D0AF961BA53B0 3F9333333333329C ",
  "abs.d setp:3FE26666<0? mul.d*4<0?,1?,2,14,18,19,20,34,40? "
  "fma.d:3FB0066BDC1895E9:3FB3823B180754AF<2 fma.d:3FB11E52CC2F79AE<2,3 "
  "fma.d:3F924EAF3526861B<2,4 fma.d:3F91DF02A31E6CB7<2,5 fma.d:3F847D18B0EEC6CC<2,6 "
  "fma.d:3F8D0AF961BA53B0<2,7 fma.d:3F91BF7734CF1C48<2,8 fma.d:3F96E91483144EF7<2,9 "
  "fma.d:3F9F1C6E0A4F9F81<2,10 fma.d:3FA6DB6DC27FA92B<2,11 fma.d:3FB333333320F91B<2,12 "
  "fma.d:3FC5555555555F4D<2,13 fma.d*7><0,2,15,18,19,20,21 setp:0*2<18? "
  "add.d:3C91A62633145C07*2<15,16?,22? add.d:3FF0000000000000<0 add:100000*3<15,18,20,22? "
  "rsqrt.d<18,19 fma.d:3FF0000000000000<15,20 setp:1*3<18 "
  "fma.d:3EBAC2FE66FAAC4B:3EC715B371155F70<18 fma.d:3ED9A9B88EFCD9B8<18,23 "
  "fma.d:3EDD0F40A8A0C4C3<18,24 fma.d:3EF46D4CFA9E0E1F<18,25 fma.d:3F079C168D1E2422<18,26 "
  "fma.d:3F1C9A88C3BCA540<18,27 fma.d:3F31C4E64BD476DF<18,28 fma.d:3F46E8BA60009C8F<18,29 "
  "fma.d:3F5F1C71C62B05A2<18,30 fma.d:3F76DB6DB6DC9F2C<18,31 fma.d:3F9333333333329C<18,32 "
  "fma.d:3FB5555555555555<18,33 add.d:3FF921FB54442D18*2><17 mul.d:0><0 "
  "mul.d:7FF0000000000000><15?,22?,35?,36?,37?,39?,41? "
  "add.d:3CA1A62633145C07<15?,22?,35?,36?,37?,39?,41? add.d:400921FB54442D18><38 setp:3FE26665<0? "
  "selp*3><15?,16?,22?,36?,37?,39?,41? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8 */
{"atanf",
  "3F52C7EA 41355DC0 419D92C8 40B59883 41E6BD60 40D21907 3FC90FDB ",
  "abs.f setp.f:3F800000*2<0 rcp.f*2<0,1,8 mul.f*3<0,2,3,5 fma.f:3F52C7EA:40B59883<3 "
  "fma.f:40D21907<3,4 add.f:41355DC0<3 fma.f:41E6BD60<3,6 fma.f:419D92C8<3,7 fma.f<0,2,3 "
  "add.f:3FC90FDB<9 selp*2><1,9,10,11,13,14 and:80000000 or<11,12 setp.f:7F800000<0 "},
/* 12.4, 12.9, 13.4, clang-14, clang-19 */
{"atanf",
  "3EAAAA27 3B2090AA 3D948A7A 3DD76B21 3FD774EB 3D23397E 3E4CAF60 3C6BE14F 3F6EE581 3E111E88 ",
  "abs.f*2<3? setp.f:3F800000*2<0 rcp.f<0,1? selp*3><0,1,2?,3?,12,13,15?,16?,17?,18?,21? "
  "mul.f*2<0?,2?,3?,4,11 fma.f:3B2090AA:3C6BE14F<4 fma.f:3D23397E<4,5 fma.f:3D948A7A<4,6 "
  "fma.f:3DD76B21<4,7 fma.f:3E111E88<4,8 fma.f:3E4CAF60<4,9 fma.f:3EAAAA27<4,10 fma.f<0?,2?,3?,4 "
  "fma.f:3F6EE581:3FD774EB<1?,12,13? and:80000000<17? or><3?,12?,13?,14?,15? setp.f:7F800000<0? "
  "setp.f<0? copysign.f<3?,12?,13? shr:1F and:1<19? setp:1<20? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"atan",
  "3FD555555555544C 3F2D3B63DBB65B49 3FAAD32AE04A9FD1 3FB3B12B2DB51738 3F6F9690C8249315 "
  "3FA171560CE4A489 3FB11089CA9A5BCD 3F9A7256FEB6FC6B 3FAE17813D66954F 3F9162B0B2A3BFDE "
  "3FA4F44D841450E4 3FC2492491FA1744 ",
  "abs.d*2<27? setp.d:3FF0000000000000*2<0 rcp.d<0,1 fma.d:3FF0000000000000<0,2 "
  "fma.d*3<0,2,3,4,6,7 setp.d:7FF0000000000000<0 selp:0<4,5 mul.d*2<0,6,7,25 "
  "fma.d:3EF53E1D2A25FF7E:3F2D3B63DBB65B49<7 fma.d:3F5312788DDE082E<7,8 "
  "fma.d:3F6F9690C8249315<7,9 fma.d:3F82CF5AABC7CF0D<7,10 fma.d:3F9162B0B2A3BFDE<7,11 "
  "fma.d:3F9A7256FEB6FC6B<7,12 fma.d:3FA171560CE4A489<7,13 fma.d:3FA4F44D841450E4<7,14 "
  "fma.d:3FA7EE3D3F36BB95<7,15 fma.d:3FAAD32AE04A9FD1<7,16 fma.d:3FAE17813D66954F<7,17 "
  "fma.d:3FB11089CA9A5BCD<7,18 fma.d:3FB3B12B2DB51738<7,19 fma.d:3FB745D022F8DC5C<7,20 "
  "fma.d:3FBC71C709DFE927<7,21 fma.d:3FC2492491FA1744<7,22 fma.d:3FC99999999840D2<7,23 "
  "fma.d:3FD555555555544C<7,24 add.d:3FF921FB54442D18<4 selp*2><0?,1,4,26,33? and:80000000 "
  "or><27?,28? copysign.d><27? shr:3F and:1<31? setp:1<32? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9 */
{"atan2f",
  "3F52C7EA 41355DC0 419D92C8 40B59883 41E6BD60 3F490FDB 40490FDB 40D21907 3FC90FDB ",
  "abs.f*2 setp.f:0*2<0,27? and*2<1?,7? and:80000000*3 shr:1F*2<2?,6? and:40490FDB><4 "
  "or*3><1?,3?,5?,7?,9?,23?,28? setp.f:7F800000*3<0,26?,27? and:CDBC09<4? add:3F490FDB><8? "
  "max.f<0,27? min.f<0,27? div.f<10,11 mul.f*3<12,13,15 fma.f:3F52C7EA:40B59883<13 "
  "fma.f:40D21907<13,14 add.f:41355DC0<13 fma.f:41E6BD60<13,16 fma.f:419D92C8<13,17 rcp.f<18 "
  "fma.f<12,13,19 add.f:3FC90FDB<20 setp.f*2<0,26?,27? selp*3><6?,7?,20,21,22,23,24,25,26 "
  "add.f:40490FDB<23 setp:0*2<2?,6? add.f<0,27? abs.f:? selp:3F490FDB:4016CBE4><25? "
  "copysign.f*2><5?,28? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9 */
{"atan2f",
  "3F52C7EA 41355DC0 419D92C8 40B59883 41E6BD60 40D21907 3FC90FDB ",
  "abs.f and:80000000*3><23? max.f:?<0? min.f:?<0? div.f<2?,3?,25?,26? mul.f*3<4,5,7 "
  "fma.f:3F52C7EA:40B59883<5 fma.f:40D21907<5,6 add.f:41355DC0<5 fma.f:41E6BD60<5,8 "
  "fma.f:419D92C8<5,9 rcp.f<10 fma.f<4,5,11 setp.f:?<0? add.f:3FC90FDB<12 "
  "selp*3><12,13?,14,15?,16?,17?,18?,19?,20?,27?,28? or*3<1?,15?,18?,22? add.f:?<0? "
  "setp.f:7F800000*3<0?,17?,21?,23?,28? setp:0 add.f:40490FDB<15? abs.f:? setp.f:0*2<0?,21? "
  "and*2<18?,22? or:?><1?,23? max.f<0?,21? min.f<0?,21? setp.f*2<0?,17?,21?,28? add.f<0?,21? "
  "copysign.f:?*2><16? "},
/* 13.4, clang-14, clang-19 */
{"atan2f",
  "3EAAAA7D 3D2CDAB2 3D992D10 3DD9EA6C 3B33710B 3FD774EB 4016CBE4 3E117CB1 3F490FDB 3F6EE581 "
  "40490FDB 3C807748 ",
  "abs.f*4<2?,18?,20?,25? setp.f*4<0?,26? "
  "selp*8><0,1?,2,12,13?,14,15?,16?,17?,18?,19,20?,21?,22?,23?,25?,26?,28? div.f<2?,24?,29? "
  "mul.f*2<3,4,11 fma.f:3B33710B:3C807748<4 fma.f:3D2CDAB2<4,5 fma.f:3D992D10<4,6 "
  "fma.f:3DD9EA6C<4,7 fma.f:3E117CB1<4,8 fma.f:3E4CBCE0<4,9 fma.f:3EAAAA7D<4,10 fma.f<3,4 "
  "setp:0*2<1?,23? fma.f:3F6EE581:3FD774EB*2<1?,12,13?,14?,15?,16? setp:1*2<1?,23?,31? "
  "fma.f:3FD774EB:3FEEE581<12?,14?,15?,16? setp.f:0<2?,24? selp:0:40490FDB<13,17? "
  "selp:3F490FDB:4016CBE4<13 add.f<0?,26? setp.f:7F800000<0?,20?,25? copysign.f<2? setp.f:?*3<0? "
  "selp:?*2<0?,23? add.f:?<0? abs.f:? selp:3F6EE581:3FEEE581<1?,23? fma.f:3FD774EB<2?,27? "
  "min.f:?<0? shr:1F and:1<30? "},
/* 13.4, clang-14, clang-19 */
{"atan2f",
  "3EAAAA7D 3D2CDAB2 3D992D10 3DD9EA6C 3B33710B 3FD774EB 3E117CB1 3F6EE581 3C807748 3E4CBCE0 ",
  "abs.f*3<2?,15?,21? setp.f:?*3<0? selp:?*4<0?,1?,2,12?,13?,14,18?,20? div.f<2?,18?,22? "
  "mul.f*2<3,4,11 fma.f:3B33710B:3C807748<4 fma.f:3D2CDAB2<4,5 fma.f:3D992D10<4,6 "
  "fma.f:3DD9EA6C<4,7 fma.f:3E117CB1<4,8 fma.f:3E4CBCE0<4,9 fma.f:3EAAAA7D<4,10 fma.f<3,4 "
  "fma.f:3F6EE581:3FD774EB<1?,12,13?,20? setp.f:0<2?,18?,22? add.f:?<0? setp.f:7F800000<0?,15? "
  "copysign.f<2? selp*5><0?,1?,12?,13?,15?,16?,17?,18?,19?,20?,21?,25? abs.f:? setp.f*3<0?,19? "
  "add.f<0?,19? max.f:?<0? shr:1F and:1<23? setp:1<24? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"atan2",
  "3FD555555555544C 3F2D3B63DBB65B49 3FAAD32AE04A9FD1 3FB3B12B2DB51738 3F6F9690C8249315 "
  "3FA171560CE4A489 3FB11089CA9A5BCD 3F9A7256FEB6FC6B 3FAE17813D66954F 3F9162B0B2A3BFDE "
  "3FA4F44D841450E4 3FC2492491FA1744 ",
  "abs.d*3<5?,8?,32?,34?,36?,40? setp.d:0*2<0?,34?,37?,42? and*2<1?,7? and:80000000*3 "
  "setp:0*4<1?,2?,6?,33?,39? selp:0:400921FB54442D18><1?,4? or*5><1?,3?,5?,7?,8?,34? "
  "setp.d:7FF0000000000000*3<0?,36?,40? selp:3FE921FB54442D18:4002D97C7F3321D2><4?,33?,39? "
  "min.d<0? max.d<0? div.d<9?,10?,34?,37?,38?,42? mul.d*2<11,12,30 "
  "fma.d:3EF53E1D2A25FF7E:3F2D3B63DBB65B49<12 fma.d:3F5312788DDE082E<12,13 "
  "fma.d:3F6F9690C8249315<12,14 fma.d:3F82CF5AABC7CF0D<12,15 fma.d:3F9162B0B2A3BFDE<12,16 "
  "fma.d:3F9A7256FEB6FC6B<12,17 fma.d:3FA171560CE4A489<12,18 fma.d:3FA4F44D841450E4<12,19 "
  "fma.d:3FA7EE3D3F36BB95<12,20 fma.d:3FAAD32AE04A9FD1<12,21 fma.d:3FAE17813D66954F<12,22 "
  "fma.d:3FB11089CA9A5BCD<12,23 fma.d:3FB3B12B2DB51738<12,24 fma.d:3FB745D022F8DC5C<12,25 "
  "fma.d:3FBC71C709DFE927<12,26 fma.d:3FC2492491FA1744<12,27 fma.d:3FC99999999840D2<12,28 "
  "fma.d:3FD555555555544C<12,29 fma.d<11,12 add.d:3FF921FB54442D18<31?,34? setp.d*4<0?,36?,40? "
  "selp*8><0?,1?,4,5?,6?,7?,8?,31,32?,33?,34,35,36?,39?,40?,41?,45? "
  "add.d:400921FB54442D18<31?,34? add.d<0? max.d:?<0? min.d:?<0? setp.d:?*3<0? add.d:?<0? "
  "copysign.d<5?,8?,34? selp:?*2<0?,39? shr:3F and:1<43? setp:1<44? "},
/* 9.2, 10.1, 10.2 */
{"expf",
  "3FB8AA3B 35BFBE8E 3F317200 42D20000 ",
  "mul.f:3FB8AA3B*2<3 cvt.ff<0 fma.f:3F317200<1 fma.f:35BFBE8E<1,2 ex2.f*2<0,5 add.f:0<1 mul.f<4 "
  "setp.f:42D20000*2 selp:0<6,7 selp:7F800000><7,8 "},
/* 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"expf",
  "32A57060 3BBB989D 3FB8AA3B 4B400001 4B40007F ",
  "fma.f:3BBB989D:3F000000 cvt.ff<0 fma.f:437C0000:4B400001<1 add.f:4B40007F<2 fma.f:3FB8AA3B<3 "
  "fma.f:32A57060<4 shl:17<2 ex2.f<5 mul.f><6,7 "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"exp",
  "3FC5555555555511 3FA55555555502A1 3E5ADE1569CE2BDF 3F56C16C1852B7AF 3E928AF3FCA213EA "
  "3FF71547652B82FE 3F81111111122322 3EC71DEE62401315 3EFA01997C89EB71 3F2A01A014761F65 "
  "3C7ABC9E3B39803F 3FE62E42FEFA39EF ",
  "fma.d:3FF71547652B82FE:4338000000000000 add.d:4338000000000000<0 fma.d:3FE62E42FEFA39EF<1 "
  "fma.d:3C7ABC9E3B39803F<1,2 fma.d:3E5ADE1569CE2BDF:3E928AF3FCA213EA<3 "
  "fma.d:3EC71DEE62401315<3,4 fma.d:3EFA01997C89EB71<3,5 fma.d:3F2A01A014761F65<3,6 "
  "fma.d:3F56C16C1852B7AF<3,7 fma.d:3F81111111122322<3,8 fma.d:3FA55555555502A1<3,9 "
  "fma.d:3FC5555555555511<3,10 fma.d:3FE000000000000B<3,11 fma.d:3FF0000000000000*2><3,12,13 "
  "shl:14*3<0,15,23 add*4><0,13,14,22,23 abs.f setp.f:4086232B<16?,26? setp.d:0<17 "
  "add.d:7FF0000000000000 selp:0><18,19 setp.f:40874800<16?,26? shr:1F<0,21 shr:1<15 "
  "add:3FF00000<14 mul.d><13,15,24 and:7FFFFFFF "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"exp2",
  "3FC5555555555511 3FA55555555502A1 3E5ADE1569CE2BDF 3F56C16C1852B7AF 3E928AF3FCA213EA "
  "3F81111111122322 3EC71DEE62401315 3EFA01997C89EB71 3F2A01A014761F65 3C7ABC9E3B39803F "
  "3FE62E42FEFA39EF 4090CC00 ",
  "add.d:4338000000000000*2<0 add.d*2<0 mul.d:3C7ABC9E3B39803F<1 fma.d:3FE62E42FEFA39EF<1,2 "
  "fma.d:3E5ADE1569CE2BDF:3E928AF3FCA213EA<3 fma.d:3EC71DEE62401315<3,4 "
  "fma.d:3EFA01997C89EB71<3,5 fma.d:3F2A01A014761F65<3,6 fma.d:3F56C16C1852B7AF<3,7 "
  "fma.d:3F81111111122322<3,8 fma.d:3FA55555555502A1<3,9 fma.d:3FC5555555555511<3,10 "
  "fma.d:3FE000000000000B<3,11 fma.d:3FF0000000000000*2><3,12,13 shl:14*3<0,15,25 "
  "add*4><0,13,14,24,25 abs.f setp.f:408FF000<16?,29? setp:0<17 selp:0:7FF0000000000000<18 abs.d "
  "setp.d:7FF0000000000000<20? selp><1,19,21?,28? setp.f:4090CC00<16?,29? shr:1F<0,23 shr:1<15 "
  "add:3FF00000<14 mul.d><13,15,26 setp.d<20? and:7FFFFFFF "},
/* 9.2, 10.1, 10.2 */
{"exp10f",
  "355427DE 40549A78 3E9A2080 ",
  "mul.f:40549A78*2<3 cvt.ff<0 fma.f:3E9A2080<1 fma.f:355427DE<1,2 ex2.f*2<0,1 mul.f<4 "
  "setp.f:42380000*2 selp:0<5,6 selp:7F800000><6,7 "},
/* 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"exp10f",
  "40549A78 33979A37 3C57FA62 4B400001 4B40007F ",
  "fma.f:3C57FA62:3F000000 cvt.ff<0 fma.f:437C0000:4B400001<1 add.f:4B40007F<2 fma.f:40549A78<3 "
  "fma.f:33979A37<4 shl:17<2 ex2.f<5 mul.f><6,7 "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"exp10",
  "3FC5555555555511 3FA55555555502A1 3CAF48AD494EA3E9 40026BB1BBB55516 3E5ADE1569CE2BDF "
  "3F56C16C1852B7AF 3E928AF3FCA213EA 3C49DC1DA994FD21 400A934F0979A371 3F81111111122322 "
  "3EC71DEE62401315 3EFA01997C89EB71 ",
  "fma.d:400A934F0979A371:4338000000000000 add.d:4338000000000000<0 fma.d:3FD34413509F79FF<1 "
  "fma.d:3C49DC1DA994FD21<1,2 mul.d:3CAF48AD494EA3E9<3 fma.d:40026BB1BBB55516<3,4 "
  "fma.d:3E5ADE1569CE2BDF:3E928AF3FCA213EA<5 fma.d:3EC71DEE62401315<5,6 "
  "fma.d:3EFA01997C89EB71<5,7 fma.d:3F2A01A014761F65<5,8 fma.d:3F56C16C1852B7AF<5,9 "
  "fma.d:3F81111111122322<5,10 fma.d:3FA55555555502A1<5,11 fma.d:3FC5555555555511<5,12 "
  "fma.d:3FE000000000000B<5,13 fma.d:3FF0000000000000*2><5,14,15 shl:14*3<0,17,28 "
  "add*4><0,15,16,27,28 abs.f setp.f:40733A71<18?,32? setp:0<19 selp:0:7FF0000000000000<20 abs.d "
  "setp.d:7FF0000000000000<22? add.d selp><21,23?,24,31? setp.f:407439B8<18?,32? shr:1F<0,26 "
  "shr:1<17 add:3FF00000<16 mul.d><15,17,29 setp.d<22? and:7FFFFFFF "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, clang-14, clang-19 */
{"expm1f",
  "3D2AABE3 3AB5EBE6 3E2AA9F6 3C095663 3ED1EB85 3FB8AA3B 35BFBE8E 3F317200 ",
  "mul.f:3FB8AA3B cvt.ff*2<0,17?,24? abs.f*2<0? setp.f:3ED1EB85<2 selp:0*2<1?,3,7?,9?,15? "
  "fma.f:3F317200<4 fma.f:35BFBE8E<4,5 setp.f:43000000*2<4,9 add.f:3F800000*2<4,16 "
  "selp*4><0?,1?,4,7,8,9?,15?,17,20,21,25?,26? fma.f:3AB5EBE6:3C095663<6 fma.f:3D2AABE3<6,10 "
  "fma.f:3E2AA9F6<6,11 fma.f:3EFFFFFE<6,12 mul.f<6,13 fma.f*2<6,8,14,15,16 ex2.f<9 "
  "add.f*3<0?,4?,15,23? selp:7F800000<7,9?,17? setp.f:41C80000<9 selp:3F800000<18,19 setp.f:0 "
  "and:80000000<0? or:3F000000<22? fma.f:3FB8AA3B<23? setp.f:4B000000<2? setp.f:3F000000<2? "},
/* 13.4 */
{"expm1f",
  "3D2AA9AF 3E2AAA59 3AB5B2C6 3C091356 42B17218 3FB8AA3B 3377D1CF 3F317217 4B40007F ",
  "abs.f setp.f:42B17218<0 copysign.f:42B17218 selp*3><1,2,8,9,10,18,20 fma.f:3FB8AA3B:4B40007F<3 "
  "add.f:4B40007F<4 fma.f:3F317217<3,5 fma.f:3377D1CF<5,6 shl:17<4 setp.f:41C80000<5 add:800000<8 "
  "setp.f:43000000<5 selp:0<3,11 fma.f:3AB5B2C6:3C091356<7 fma.f:3D2AA9AF<7,13 "
  "fma.f:3E2AAA59<7,14 fma.f:3F000003<7,15 fma.f:0<7,16 fma.f*2<7,12,17,18,19 add.f:3F800000<12 "
  "add.f<18 "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"expm1",
  "3FA555555555554D 3FC5555555555557 3F56C16C16C1B5DD 3E21F4076ACD15B6 3E5AF86D8EBD13CD "
  "3E927E5092BA033D 3FF71547652B82FE 3F2A01A01B3B6940 3EC71DDE6C5F9DA1 3F8111111110F74D "
  "3EFA01A018D034E6 3C7ABC9E3B39803F ",
  "setp:40862E43 setp:3FB58000 or<0?,1?,33?,34? fma.d:3FF71547652B82FE:4338000000000000<2?,35? "
  "add.d:4338000000000000<3 fma.d:3FE62E42FEFA39EF<4 fma.d:3C7ABC9E3B39803F<4,5 add*2<9?,24? "
  "setp:7FB3E647<7?,32? selp:0*2<3,8,22?,23? selp*4><6,8,10,22?,23?,27,28,30?,31,37? "
  "fma.d:3E21F4076ACD15B6:3E5AF86D8EBD13CD<10 fma.d:3E927E5092BA033D<10,11 "
  "fma.d:3EC71DDE6C5F9DA1<10,12 fma.d:3EFA01A018D034E6<10,13 fma.d:3F2A01A01B3B6940<10,14 "
  "fma.d:3F56C16C16C1B5DD<10,15 fma.d:3F8111111110F74D<10,16 fma.d:3FA555555555554D<10,17 "
  "fma.d:3FC5555555555557<10,18 fma.d:3FE0000000000000<10,19 mul.d<10,20 "
  "fma.d*2<10,21,22,26?,27,36? setp:400<9 selp:0:1<23? shl:14<7?,9? add:3FF00000<25 "
  "add.d*3<9?,22,26?,36? setp:0*2<7?,32? abs.d setp.d:7FF0000000000000<29? "
  "selp:3FF0000000000000:7FF0000000000000<28 shl:1 setp.f:40862E43 setp.f:404A8000 and<33?,34? "
  "selp:7FE00000<23?,26? setp.d<29? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"logf",
  "3F2AAAAB 3EAAAA78 3E0F2955 3E2AD8B9 3E4CED0B 3E055027 3DF8CDCC 3F317218 3E1039F6 3E7FFF22 ",
  "mul.f:4B000000 setp.f:800000 selp*2<0,1,20?,22?,25? selp:0:41B80000<1 add:3F2AAAAB<2 "
  "and:800000<4 add<2,5 cvt.fi<5 fma.f:34000000<3,7 add.f:3F800000<6 fma.f:3E055027:3E1039F6<9 "
  "fma.f:3DF8CDCC<9,10 fma.f:3E0F2955<9,11 fma.f:3E2AD8B9<9,12 fma.f:3E4CED0B<9,13 "
  "fma.f:3E7FFF22<9,14 fma.f:3EAAAA78<9,15 fma.f:3F000000<9,16 mul.f<9,17 fma.f<9,18 "
  "fma.f:3F317218<8,19 setp:7F800000<2? fma.f:7F800000:7F800000<2,21? setp.f:0<2 "
  "selp:7F800000><2?,20?,22?,23 setp:7F7FFFFF<2? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"log",
  "3FB5555555555554 3F1745CBA9AB0956 3F624924923BE72D 3ED0EE258B7A8B04 3F3C71C72D1B5154 "
  "3F8999999999A3C4 3EF3B2669F02676F 3EB1380B3AE80F1E 3C7ABC9E3B39803F 3FE62E42FEFA39EF "
  "4350000000000000 ",
  "mov:3FF setp:FFFFF<2 mul.d:4350000000000000<1,2 mov:435 add:1*2<2,4?,7? setp:7FEFFFFF<4? "
  "shr:14<2,5?,31? add*2<0,3,6,7?,37? and:7FF00001<2? or:3FF00000<8?,32? setp:3FF6A09F<9? "
  "add:100000<2,9,10?,11? add.d:3FF0000000000000*2<2?,9?,11?,36? rcp.d<12 "
  "fma.d:3FF0000000000000<12,13 fma.d*5<12,13,14,15,16,24 mul.d*4<12,15,16,23,24? "
  "fma.d:3EB1380B3AE80F1E:3ED0EE258B7A8B04<16 fma.d:3EF3B2669F02676F<16,17 "
  "fma.d:3F1745CBA9AB0956<16,18 fma.d:3F3C71C72D1B5154<16,19 fma.d:3F624924923BE72D<16,20 "
  "fma.d:3F8999999999A3C4<16,21 fma.d:3FB5555555555554<16,22 add.d*7><12,15,16?,24,25,26,27 "
  "xor:80000000<4?,7 fma.d:3FE62E42FEFA39EF*2<15?,24,26 fma.d:3C7ABC9E3B39803F<24 "
  "fma.d:7FF0000000000000:7FF0000000000000<2 setp.f:0<2? selp:7FF0000000000000><28,29?,34? "
  "setp:7FEFFFFE<4? and:FFFFF<2? and:7FFFFFFF<2? setp:0<33? setp:3FF6A09E<9? selp<2?,9?,11?,35? "
  "selp:0:1<35? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"log2f",
  "3EB8AA49 3F38AA3B 3FB8AA3B 3E2FCF2A 3E520BF4 3EF6384A 3DC6B27F 3E374E43 3E763C8B 3E93BF99 "
  "3F3504F3 3E2C7F30 ",
  "mul.f:4B000000 setp.f:800000 selp*2<0,1,21?,23?,26? selp:0:41B80000<1 add:3F3504F3<2 "
  "and:800000<4 add<2,5 cvt.fi<5 fma.f:34000000<3,7 add.f:3F800000<6 fma.f:3DC6B27F:3E2C7F30<9 "
  "fma.f:3E2FCF2A<9,10 fma.f:3E374E43<9,11 fma.f:3E520BF4<9,12 fma.f:3E763C8B<9,13 "
  "fma.f:3E93BF99<9,14 fma.f:3EB8AA49<9,15 fma.f:3EF6384A<9,16 fma.f:3F38AA3B<9,17 "
  "mul.f*2<9,18,19 fma.f:3FB8AA3B<9,19 add.f<8,20 setp:7F800000<2? fma.f:7F800000:7F800000<2,22? "
  "setp.f:0<2 selp:7F800000><2?,21?,23?,24 setp:7F7FFFFF<2? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"log2",
  "3FB5555555555554 3F1745CBA9AB0956 3F624924923BE72D 3ED0EE258B7A8B04 3F3C71C72D1B5154 "
  "3FF71547652B82FE 3F8999999999A3C4 3EF3B2669F02676F 3C7777D0FFDA0D24 3EB1380B3AE80F1E "
  "3C7ABC9E3B39803F 3FE62E42FEFA39EF ",
  "mov:3FF setp:FFFFF<2 mul.d:4350000000000000<1,2 mov:435 add:1*2<2,4?,7? setp:7FEFFFFF<4? "
  "shr:14<2,5?,33? add*2<0,3,6,7?,39? and:7FF00001<2? or:3FF00000<8?,34? setp:3FF6A09F<9? "
  "add:100000<2,9,10?,11? add.d:3FF0000000000000*2<2?,9?,11?,38? rcp.d<12 "
  "fma.d:3FF0000000000000<12,13 fma.d*5<12,13,14,15,16,24 mul.d*4<12,15,16,23,24? "
  "fma.d:3EB1380B3AE80F1E:3ED0EE258B7A8B04<16 fma.d:3EF3B2669F02676F<16,17 "
  "fma.d:3F1745CBA9AB0956<16,18 fma.d:3F3C71C72D1B5154<16,19 fma.d:3F624924923BE72D<16,20 "
  "fma.d:3F8999999999A3C4<16,21 fma.d:3FB5555555555554<16,22 add.d*7<12,15,16?,24,25,26,27 "
  "xor:80000000<4?,7 fma.d:3FE62E42FEFA39EF*2<15?,24,26 fma.d:3C7ABC9E3B39803F<24 "
  "fma.d:7FF0000000000000:7FF0000000000000<2 setp.f:0<2? selp:7FF0000000000000<28,29?,36? "
  "mul.d:3C7777D0FFDA0D24<24,30 fma.d:3FF71547652B82FE><24,30,31 setp:7FEFFFFE<4? and:FFFFF<2? "
  "and:7FFFFFFF<2? setp:0<35? setp:3FF6A09E<9? selp<2?,9?,11?,37? selp:0:1<37? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"log10f",
  "3F2AAAAB 3EAAAA78 3E0F2955 3E2AD8B9 3E4CED0B 3EDE5BD9 3E055027 3DF8CDCC 3F317218 3E1039F6 "
  "3E7FFF22 ",
  "mul.f:4B000000 setp.f:800000 selp*2<0,1,20?,22?,26? selp:0:41B80000<1 add:3F2AAAAB<2 "
  "and:800000<4 add<2,5 cvt.fi<5 fma.f:34000000<3,7 add.f:3F800000<6 fma.f:3E055027:3E1039F6<9 "
  "fma.f:3DF8CDCC<9,10 fma.f:3E0F2955<9,11 fma.f:3E2AD8B9<9,12 fma.f:3E4CED0B<9,13 "
  "fma.f:3E7FFF22<9,14 fma.f:3EAAAA78<9,15 fma.f:3F000000<9,16 mul.f<9,17 fma.f<9,18 "
  "fma.f:3F317218<8,19 setp:7F800000<2? fma.f:7F800000:7F800000<2,21? mul.f:3EDE5BD9<2?,20?,22? "
  "setp.f:0<2 selp:7F800000><23,24 setp:7F7FFFFF<2? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"log10",
  "3FB5555555555554 3C695355BAAAFAD3 3F1745CBA9AB0956 3F624924923BE72D 3ED0EE258B7A8B04 "
  "3F3C71C72D1B5154 3FDBCB7B1526E50E 3F8999999999A3C4 3EF3B2669F02676F 3EB1380B3AE80F1E "
  "3C7ABC9E3B39803F 3FE62E42FEFA39EF ",
  "mov:3FF setp:FFFFF<2 mul.d:4350000000000000<1,2 mov:435 add:1*2<2,4?,7? setp:7FEFFFFF<4? "
  "shr:14<2,5?,33? add*2<0,3,6,7?,39? and:7FF00001<2? or:3FF00000<8?,34? setp:3FF6A09F<9? "
  "add:100000<2,9,10?,11? add.d:3FF0000000000000*2<2?,9?,11?,38? rcp.d<12 "
  "fma.d:3FF0000000000000<12,13 fma.d*5<12,13,14,15,16,24 mul.d*4<12,15,16,23,24? "
  "fma.d:3EB1380B3AE80F1E:3ED0EE258B7A8B04<16 fma.d:3EF3B2669F02676F<16,17 "
  "fma.d:3F1745CBA9AB0956<16,18 fma.d:3F3C71C72D1B5154<16,19 fma.d:3F624924923BE72D<16,20 "
  "fma.d:3F8999999999A3C4<16,21 fma.d:3FB5555555555554<16,22 add.d*7<12,15,16?,24,25,26,27 "
  "xor:80000000<4?,7 fma.d:3FE62E42FEFA39EF*2<15?,24,26 fma.d:3C7ABC9E3B39803F<24 "
  "fma.d:7FF0000000000000:7FF0000000000000<2 setp.f:0<2? selp:7FF0000000000000<28,29?,36? "
  "mul.d:3C695355BAAAFAD3<24,30 fma.d:3FDBCB7B1526E50E><24,30,31 setp:7FEFFFFE<4? and:FFFFF<2? "
  "and:7FFFFFFF<2? setp:0<35? setp:3FF6A09E<9? selp<2?,9?,11?,37? selp:0:1<37? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"log1pf",
  "3EAAAAE6 3E2A68DD 3E146475 3E4CAF9E 3D39BF78 3F317218 3DD80012 3E0778E0 3E800042 ",
  "add.f:3F800000 add:3F400000<0 and:800000<1 add<2 add:40800000<2 fma.f:3E800000:3F800000<4 "
  "add.f<3,5 cvt.fi<2 mul.f:34000000<7 fma.f:3D39BF78:3DD80012<6 fma.f:3E0778E0<6,9 "
  "fma.f:3E146475<6,10 fma.f:3E2A68DD<6,11 fma.f:3E4CAF9E<6,12 fma.f:3E800042<6,13 "
  "fma.f:3EAAAAE6<6,14 fma.f:3F000000<6,15 mul.f<6,16 fma.f<6,17 fma.f:3F317218><8,18 "
  "setp:7F800000 setp:407FFFFF<20? fma.f:7F800000:7F800000><21? setp.f:0 "
  "selp:0><19?,22?,23,24?,26? setp:40800000<20? selp*2><19?,22?,24?,25?,27? setp:7F7FFFFF "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"log1p",
  "3FB5555555555554 3FB5555555555462 3F1745CBA9AB0956 3EB372FB2FBE14B5 3F624924923BE72D "
  "3ED0EE258B7A8B04 3F3C71C72D1B5154 3F17457EFD51BAF8 3F6249248FA4661F 3F8999999999A3C4 "
  "3F899999999D70C4 3EF3B2669F02676F ",
  "setp:3FE55555 setp:40266667 or<0?,1?,43?,44? add.d:4000000000000000<2?,45? div.d<3 "
  "mul.d*7<4,5,6?,13,14,15,36 add.d*9><5?,6,14,15,37,38,39 "
  "fma.d:3EB372FB2FBE14B5:3ED087FFCEB2DC44<5 fma.d:3EF3B9FF890F468C<5,7 "
  "fma.d:3F17457EFD51BAF8<5,8 fma.d:3F3C71C8DE3CE825<5,9 fma.d:3F6249248FA4661F<5,10 "
  "fma.d:3F899999999D70C4<5,11 fma.d:3FB5555555555462<5,12 fma.d*7<4?,5,6,14,15,28,29 "
  "add.d:3FF0000000000000*3<15?,18?,25?,27?,51? mov:3FF setp:FFFFF<15,18 "
  "mul.d:4350000000000000<15,17,18 mov:435 add:1*2<15,18,20?,23? setp:7FEFFFFF<20? "
  "shr:14<15,18,21?,46? add*2<16,19,22,23?,52? and:7FF00001<15?,18? or:3FF00000<24?,47? "
  "setp:3FF6A09F<25? add:100000<15,18,25,26?,27? rcp.d<15 fma.d:3FF0000000000000<15,28 "
  "fma.d:3EB1380B3AE80F1E:3ED0EE258B7A8B04<5 fma.d:3EF3B2669F02676F<5,30 "
  "fma.d:3F1745CBA9AB0956<5,31 fma.d:3F3C71C72D1B5154<5,32 fma.d:3F624924923BE72D<5,33 "
  "fma.d:3F8999999999A3C4<5,34 fma.d:3FB5555555555554<5,35 xor:80000000<20?,23 "
  "fma.d:3FE62E42FEFA39EF*2<6,14?,38 fma.d:3C7ABC9E3B39803F<6 "
  "fma.d:7FF0000000000000:7FF0000000000000<15,18 setp.f:0<15?,18? "
  "selp:7FF0000000000000><40,41?,49? setp.f:3FE55555 setp.f:3FD99999 and<43?,44? "
  "setp:7FEFFFFE<20? and:FFFFF<15?,18? and:7FFFFFFF<15?,18? setp:0<48? setp:3FF6A09E<25? "
  "selp<15?,18?,25?,27?,50? selp:0:1<50? "},
/* 9.2, 10.1, 10.2 */
{"powf",
  "3DAAAABD 42B17218 3C4CAF63 3FB8AA3B 35BFBE8E 3FB504F3 3B18F0FE 3F317200 42D20000 ",
  "mul.f:3F000000*2<9,12? cvt.ff*3<0?,28,37? fma.f:40000000*2<1?,2?,12?,52? "
  "abs.f*3<2?,12?,51?,55?,57? setp.f:800000<3? mul.f:4B800000<3? selp:42FE0000:43170000<4? "
  "selp*10<0,3?,4?,5?,9,12,13,14,19?,22?,23?,25,26,27,34?,35?,37?,39?,40?,41?,46?,47?,49?,58? "
  "and:7FFFFF<3?,7?,59? or:3F800000<8 shr:17<3?,7?,59? cvt.fi<10 "
  "add.f*26<0?,3?,6?,11?,12,14,16,20,21,24,37?,45?,50?,52?,59?,62? setp.f:3FB504F3<9 "
  "add.f:3F800000*3<7,12?,58? rcp.f<14 mul.f*7<7?,12,15,16,18,19,31,56?,60?,61? "
  "fma.f:3B18F0FE:3C4CAF63<16 fma.f:3DAAAABD<16,17 "
  "fma.f*4<7,12,14,16,19,35,36,46?,55?,56?,60?,61? mul.f:3F317200<7 mul.f:35BFBE8E<7 "
  "setp.f:77F684DF<3?,59? mul.f:39000000 fma.f:0<2?,12,19?,53? setp:42B17218<12 add:1<12 "
  "add.f:37000000<12 mul.f:3FB8AA3B*2<7,30 fma.f:3F317200<1,7 fma.f:35BFBE8E<1,29 ex2.f*2<28,32 "
  "add.f:0<1 setp.f:42D20000*2<7 selp:0*2<12?,16,33,38? selp:7F800000*2<33,34,38?,41? "
  "setp.f:7F800000*5<3,7?,19,35,44,46?,55?,59? setp.f:0*7<36? setp.f:3F800000*4<3?,36?,59? "
  "and<37?,38? xor:80000000<19?,35? or:7F800000<12?,34? setp.f<1? "
  "selp:7FFFFFFF<7?,12?,34?,35?,42?,43?,48?,54?,55?,56? setp:7F800000<12?,55? or*2<36?,37?,38? "
  "selp:0:7F800000*2<37?,38? xor:7F800000<46? "
  "selp:3F800000*2><7,12?,19?,34?,35?,37?,38?,43?,45?,46?,48?,55?,56? or:80000000<46? "
  "cvt.ff:?*2<37? fma.f:40000000:?<50? mul.f:?<12? fma.f:?*2<0?,12?,52?,53?,62? setp.f:?<50? "
  "add.f:?*3<3?,12?,36?,45?,62? selp:?:?*2<22?,36?,39? fma.f:?:?<50? add.f:42FE0000<11? abs.f:? "
  "selp:40000000:?<22? selp:3F000000:?<22? mul.f:40000000<1?,12?,50? "},
/* 9.2, 10.1, 10.2 */
{"powf",
  "3DAAAABD 42B17218 3C4CAF63 3FB8AA3B 35BFBE8E 77F684DF 3B18F0FE 3F317200 42D20000 ",
  "rcp.f:? mul.f:?*2<0 mul.f*6<0,1,2,4,6,7,13,23 fma.f:3B18F0FE:3C4CAF63<2 fma.f:3DAAAABD<2,3 "
  "add.f:?*3<1,10,28 add.f*19<1,2,5,6,8,9,15 fma.f:?<1,6 mul.f:3F317200:? mul.f:35BFBE8E:? abs.f "
  "setp.f:77F684DF<10 mul.f:39000000 selp*3<6,11,12,16,17,18 fma.f*3<2,5,6,13,14,27,28,31 "
  "fma.f:0<6,14 setp:42B17218<6 add:1<6 add.f:37000000<6 mul.f:3FB8AA3B*2<13,22 cvt.ff<19 "
  "fma.f:3F317200<13,20 fma.f:35BFBE8E<20,21 ex2.f*2<19,24 add.f:0<20 setp.f:42D20000*2<13 "
  "selp:0<2,25 selp:7F800000<25,26 setp.f:7F800000*3<5,10,14,27,29,31 setp:7F800000<5 "
  "setp.f:0*2<28 selp:0:7F800000<30 selp:3F800000><5,14,27,30,31 "},
/* 11.2, 11.8 */
{"powf",
  "3DAAAABD 42B17218 3C4CAF63 3FB8AA3B 35BFBE8E 3FB504F3 3102E308 3F317218 3B18F0FE 3F317200 "
  "4B40007F ",
  "mul.f:3F000000*2<2?,9 cvt.ff*3<0?,27,38? "
  "add.f*27<0?,1?,2,3?,7?,11?,13,15,19,20,23,38?,47?,52?,54?,60? abs.f*4<1,2?,53? "
  "setp.f:800000<3? mul.f:4B800000<3? "
  "selp*11<0,1,2,3?,4?,5?,9,12,13,18?,21?,22?,24,25,26,28,30,37?,38?,40?,41?,42?,43?,48?,49?,51?,59? "
  "selp:42FE0000:43170000<4? and:7FFFFF<3?,6?,60? or:3F800000<8 shr:17<3?,6?,60? cvt.fi<10 "
  "setp.f:3FB504F3<9 add.f:3F800000*3<2?,6,59? rcp.f<13 mul.f*7<2,6?,14,15,17,18,34,35,57?,61? "
  "fma.f:3B18F0FE:3C4CAF63<15 fma.f:3DAAAABD<15,16 fma.f*4<2,6,13,15,18?,36,57?,61? "
  "mul.f:3F317200<6 mul.f:35BFBE8E<6 setp.f:77F684DF<3?,60? mul.f:39000000 fma.f:0<2,18?,55? "
  "setp:42B17218<2 add:1<2 add.f:37000000<2 mul.f:3FB8AA3B*2<6,32 setp.f:42FC0000<3 "
  "and:80000000<1 or:42FC0000<29 fma.f:3F317218<6 fma.f:3102E308<6,31 add.f:4B40007F<6 shl:17<33 "
  "ex2.f<27 setp.f:7F800000*5<3,15,46,60? mov:7F800000 setp.f:0*7<36? "
  "setp.f:3F800000*4<3?,36?,60? and<38?,39? selp:0<2?,39? or:7F800000<2?,41? xor:80000000<18?,37? "
  "setp.f<1? mov:7FFFFFFF<44?,56? setp:7F800000<2?,53? or*2<36?,38?,39? selp:0:7F800000*2<38?,39? "
  "xor:7F800000<48? selp:3F800000*3><2?,6,18?,37?,38?,39?,41?,45?,47?,48?,50?,53?,57?,58? "
  "or:80000000<48? cvt.ff:?*2<38? add.f:?*3<2?,3?,36?,47? mul.f:?<2? fma.f:?*2<0?,2?,54?,55? "
  "setp.f:?<52? selp:?:?*2<21?,36?,40? selp:?<39?,42? add.f:42FE0000<11? abs.f:? "
  "selp:3F000000:?<21? "},
/* 11.2, 11.8 */
{"powf",
  "3DAAAABD 42B17218 3C4CAF63 3FB8AA3B 35BFBE8E 77F684DF 3102E308 3F317218 3B18F0FE 3F317200 "
  "4B40007F ",
  "rcp.f:? mul.f:?*2<0 mul.f*6<0,1,2,4,6,7,13,27,28 fma.f:3B18F0FE:3C4CAF63<2 fma.f:3DAAAABD<2,3 "
  "add.f:?*3<1,10,29 add.f*19<1,2,5,6,8,9,15 fma.f:?<1,6 mul.f:3F317200:? mul.f:35BFBE8E:? "
  "abs.f*2<20 setp.f:77F684DF<10 mul.f:39000000 selp*4<6,11,12,16,17,18,20,21,23 "
  "fma.f*3<2,6,13,14,29 fma.f:0<6,14 setp:42B17218<6 add:1<6 add.f:37000000<6 "
  "mul.f:3FB8AA3B*2<13,25 cvt.ff<19 setp.f:42FC0000<10 and:80000000<20 or:42FC0000<22 "
  "fma.f:3F317218<13 fma.f:3102E308<13,24 add.f:4B40007F<13 shl:17<26 ex2.f<19 "
  "setp.f:7F800000*3<2,10,31 mov:7F800000 setp:7F800000<5 setp.f:0*2<29 selp:0:7F800000<32 "
  "selp:3F800000><5,14,30,32,33 "},
/* 12.4, 12.9, 13.4, clang-14, clang-19 */
{"powf",
  "32A55E34 3AAF85ED 3B52E7DB 3D6357BB 3A2C32E4 3C93BB73 3FB8AA3B 3C1D9856 391FCB8E 3E75FDEC "
  "3F317218 3DF6384F ",
  "mul.f:3F000000<2?,42? cvt.ff*4<0?,2?,6?,14?,16?,17?,42?,43?,44?,46?,47? "
  "add.f*14><0?,1?,2,6?,12?,13?,16?,17,21,37?,38?,41?,42?,44?,45?,46?,47?,50?,51?,56?,58? "
  "abs.f*4><0?,2?,6?,14?,16?,36?,37?,38?,42?,44?,46?,56?,61?,62? setp.f:800000<3?,41?,52? "
  "mul.f:4B800000<3?,52? "
  "selp*7><0?,1?,2?,3?,4?,5?,6?,14?,16,30?,34,35,36?,38?,39?,40?,43?,44?,46?,52?,54?,59?,60? "
  "selp:0:41C00000<4? add:3F3504F3<3?,6?,41?,52? and:800000<8? add*2<3?,6?,9?,31,33,52? cvt.fi<9? "
  "fma.f:34000000<7?,11? add.f:3F800000*2<10? mov:3F800000> rcp.f<13? "
  "mul.f*7<2,10,15?,16,17?,20,32,46?,47?,49?,55? "
  "fma.f*8<1?,2,6?,13?,14?,15?,16,17,22,23,28?,43?,44?,46?,58? fma.f:3A2C32E4:3B52E7DB<16 "
  "fma.f:3C93BB73<16,18 fma.f:3DF6384F<16,19 fma.f:3FB8AA3B*3<2,12?,16,21,46?,50?,51? "
  "fma.f:32A55E34<16?,21,46? mul.f:40400000<16 fma.f:391FCB8E:3AAF85ED<2 fma.f:3C1D9856<2,24 "
  "fma.f:3D6357BB<2,25 fma.f:3E75FDEC<2,26 fma.f:3F317218<2,27 cvt.if<1?,6? "
  "setp.f:0*6><0?,1?,2?,6?,16?,38?,41?,42?,46? selp:0:7D000000<30 add:7F000000<31 shl:17<29 "
  "setp.f:43180000<3 selp:0:7F800000<30 setp.f:3F800000*4<3?,30?,37?,41?,52? or*2<30?,36?,38?,42? "
  "setp.f:7F800000*4<3?,30?,36?,37?,52? xor:7F800000><2?,40? and:7FFFFFFF><2?,6?,39? "
  "and*3<30?,36?,38?,42? setp.f*3<1?,3?,30?,36?,37?,52? selp:7FFFFFFF><6?,42?,53? "
  "add.f:?*2><2?,37?,38?,41?,42?,46? cvt.ff:?*2<37?,41?,42? mul.f:?*2<2?,49? "
  "fma.f:?*4<0?,1?,2?,6?,28?,46?,47?,58? mov:?><30? rcp.f:?<30? fma.f:0:34000000:? "
  "fma.f:0:34000000<11? abs.f:?*2<30?,36?,37?,38?,42? setp.f:?<45? selp:?:?><30? "
  "fma.f:3F800000<2?,28? fma.f:40000000*3<1?,2?,6?,46?,56? and:80000000<0?,2?,16?,46? "
  "or:3F000000<57? setp.f:4B000000<3? setp.f:3F000000<3? fma.f:40000000:?<45? fma.f:?:?<1?,45? "},
/* 12.9, 13.4 */
{"powf",
  "3AAF85ED 3D6357BB 3C1D9856 391FCB8E 3E75FDEC 3F317218 ",
  "setp.f:0*3<9?,10,28? mov:3F800000> mul.f:?:?*2<0? mul.f:40400000<2? fma.f:3FB8AA3B:?<2? "
  "fma.f:32A55E34:?<4? fma.f*3<2?,3?,5?,6?,8?,9?,11? fma.f:?*3<2?,6?,7?,11?,25?,28? "
  "add.f:?*3><7?,8?,14 mul.f*3<7?,8?,9,19,20,26? cvt.ff<9?,28? add.f*3<6?,7,8?,9?,10,11,28? "
  "selp:0:7D000000<0 abs.f*2<9?,28? setp.f<13 selp:0:7F800000<0 setp.f:43180000<13 cvt.if<10 "
  "shl:17<17 add<12,18 add:7F000000<12 fma.f:391FCB8E:3AAF85ED<11 fma.f:3C1D9856<11,21 "
  "fma.f:3D6357BB<11,22 fma.f:3E75FDEC<11,23 fma.f:3F317218<11,24 fma.f:3F800000<11?,25? "
  "selp><9,15,16 mul.f:?<0? "},
/* clang-14 */
{"powf",
  "32A55E34 3AAF85ED 3B52E7DB 3D6357BB 3A2C32E4 3C93BB73 3FB8AA3B 3C1D9856 391FCB8E 3E75FDEC "
  "3F317218 3DF6384F ",
  "rcp.f:? mul.f:?<0 mul.f*6<0,1,2,4,5,8,27,31,33 fma.f:?:?<0? add.f*7<2?,3?,4,9,11?,14,16?,20? "
  "fma.f:?<1,4 fma.f:3A2C32E4:3B52E7DB<2 fma.f:3C93BB73<2,6 fma.f:3DF6384F<2,7 fma.f:3FB8AA3B:?<1 "
  "mul.f:40400000<2 add.f:?*3<1?,9 fma.f:3FB8AA3B*2<1,2,11,12 fma.f:32A55E34<1,12 "
  "fma.f*6<1,2,4,10,13,14,16?,17?,20? and:80000000<2? or:3F000000<15? cvt.ff*2<2,4?,14? abs.f*2<2 "
  "setp.f:4B000000<18? selp*4<2,11,17?,19?,20,21?,34,35,36 setp.f:3F000000<18? "
  "fma.f:391FCB8E:3AAF85ED<4 fma.f:3C1D9856<4,22 fma.f:3D6357BB<4,23 fma.f:3E75FDEC<4,24 "
  "fma.f:3F317218<4,25 fma.f:3F800000<4,26 cvt.if<17?,20? setp.f:0*3<2,17?,20? selp:0:7D000000<29 "
  "add:7F000000<30 shl:17<28 add<30,32 setp.f:43180000<18 selp:0:7F800000<29 setp.f:7F800000<18 "
  "selp:?><20,29 "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"pow",
  "__internal_accurate_pow 3FF0000000000000 7FF00000 ",
  "bfe:14:B add:3F4<0?,41?,42? shl<1? setp:8000000000000000*3<2?,9?,31? abs.d*3<9?,19?,20? "
  "call:__internal_accurate_pow<4? setp:0*7<7?,10?,19?,20?,26?,36? "
  "and*4<3?,6?,7?,15?,19?,35?,38?,39? xor:80000000<5?,7?,8?,12?,16?,17?,26?,28?,30?,34?,37?,40? "
  "setp.d:0*2 selp:0*2<3?,6?,7?,9?,10?,35?,36?,39? or:7FF00000<10? "
  "selp*8<3?,5?,6?,7?,8?,10?,11?,12?,16?,17?,23?,24,28?,29?,30?,37?,38?,39? setp:1*2<26? "
  "cvt.dd<13? setp.d*3<4?,14?,19? selp:7FF8000000000000<5?,6?,8?,12?,15?,16?,33? "
  "add.d*2<7?,15?,20? and:7FF00000*3<5?,8?,12?,16?,17?,22?,23?,30?,34? setp:7FF00000*3<18,21? "
  "setp.d:7FF0000000000000*4<4?,15?,19?,20? and:7FFFFFFF*2<6?,20? shr:1F*2<6? add:7FF00000*2<18? "
  "or:80000000<23?,28? setp.d:3FF0000000000000*3<4?,7?,20?,26? or*3<3?,6?,9?,13?,19?,25? "
  "selp:3FF0000000000000*2><5?,8?,9?,12,16?,17?,23?,25?,26?,27?,28?,30?,34?,37? "
  "selp:0:7FF00000*2<6?,13?,25? xor:7FF00000<28? selp:3FF00000<12?,25? shl:?<1? cvt.dd:?<13? "
  "setp.d:?<32? add.d:?*2<15?,20? setp.d:3FE0000000000000<4? selp:0:1*2<3?,7? "
  "mov:7FF8000000000000<15?,33? setp:3FE00000<21? setp:?*2<9?,18? not<7? shr:14<18? and:7FF<41? "},
/* 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"pow",
  "__internal_accurate_pow 3FE00000 3FF0000000000000 ",
  "and:7FF00000*3<9?,14 setp:3FE00000*3<0?,17 abs.d call:__internal_accurate_pow<2 setp:1*2<16? "
  "or*2<1?,4?,15?,18? xor:80000000<0?,3?,5?,6?,8?,10?,13?,14?,23?,24? setp.d:0*2 mov:?<7? "
  "shr:?<7? selp:0:1<1? cvt.dd:?<4? setp.d:3FE0000000000000<11? mov:7FF8000000000000<12?,32? "
  "add.d:?*2<16?,28? setp:7FF00000*3<0,17? setp.d:7FF0000000000000*2<2?,15?,16?,28? "
  "and:7FFFFFFF*2<16? setp:0*6<5?,8?,10?,16? and*3<1?,15?,18?,19?,29? "
  "setp.d:3FF0000000000000*3<2?,19? selp:0:7FF00000*2<4?,18?,20? xor:7FF00000<21? "
  "selp*6<0?,1?,3?,7?,8?,10?,13?,14?,18?,19?,21,22?,23?,25,27?,30?,31? selp:3FF00000<20?,23? "
  "or:80000000<21 selp:3FF0000000000000><0?,3?,6?,8?,10?,13?,14,20,23,24?,27? "
  "selp:7FF8000000000000<3?,18?,23? setp.d<2?,15? setp:?<0? selp:0<7?,29? or:7FF00000<30? "
  "setp.d:?<11? "},
/* 12.9, 13.4, clang-14, clang-19 */
{"pow",
  "__internal_accurate_pow 3FF0000000000000 7FF00000 ",
  "shr:14<14? and:7FF<0? add:3F4<0?,1?,27? shl<2 setp:8000000000000000<3 "
  "call:__internal_accurate_pow setp:0*5<17?,26? and<4?,6? xor:80000000<5? "
  "selp*4<4?,5,6?,7?,8?,9,12?,13?,18?,19?,20?,24?,26? cvt.dd<23? setp.d*2<10,15?,25? "
  "selp:7FF8000000000000<9?,11? add.d:?*2<11?,26? and:7FF00000*2<13 setp:7FF00000*3<14,16? "
  "and:7FFFFFFF*2 or*2<6?,15? selp:0:7FF00000*2<6 setp:3FE00000<16? or:80000000<18? setp.d:0 "
  "selp:3FF0000000000000><5?,9,13,18?,21,24? setp:1 mov:7FF8000000000000<11? abs.d<11?,15? "
  "setp.d:7FF0000000000000*2<25?,26? bfe:14:B "},
/* 13.4, clang-14, clang-19 */
{"pow",
  "__internal_accurate_pow 3FE00000 3FF0000000000000 ",
  "and:7FF00000*2<10 abs.d setp.d:0 setp:?*3<0,2 selp:0<3 setp:0*4<13 or:7FF00000<4 "
  "selp*6<3,4,5,6,7,8?,14,16,17 call:__internal_accurate_pow<1 selp:7FF8000000000000<5?,7?,8? "
  "add.d:?*2<12? setp:7FF00000<0 setp.d<1?,11? setp.d:7FF0000000000000*2<1,11?,12?,13? "
  "selp:0:7FF00000<5 and:7FFFFFFF setp:3FE00000<15 or:80000000<14 setp.d:3FF0000000000000 "
  "selp:3FF0000000000000><7,9?,10,18 "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9 */
{"cbrtf",
  "3EAAAAAB ",
  "abs.f lg2.f<0 mul.f:3EAAAAAB<1 ex2.f<2 mul.f<3 rcp.f<4 fma.f<0,3,5 fma.f:3EAAAAAB<3,6 setp:0 "
  "selp*2><7,8?,9,10,11,12? add.f setp.f<10 setp.f:0 "},
/* 13.4, clang-14, clang-19 */
{"cbrtf",
  "3EAAAAAB 3F2AAAAB 3F800000 ",
  "abs.f lg2.f<0 mul.f:3F2AAAAB<1 ex2.f<2 mul.f*2<0,3,4 fma.f:3F800000<4 mul.f:3EAAAAAB<5 "
  "fma.f<4,6 setp.f:0 selp*2><7,8,9,10,11 add.f setp.f<10 "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"cbrt",
  "3EAAAAAB 4350000000000000 100000 ",
  "and:7FFFFFFF setp:7FF00000<0?,7? setp.d:0 and<1?,2? shr:14*2<0?,3?,7?,30? mov:0 setp:0<4? "
  "mul.d:4350000000000000<0,6?,7? mov:12 add:3FE<4 cvt.fi<9 mul.f:3EAAAAAB*2<10,15 cvt.if<11 "
  "mad:300000<0?,7?,12,30? cvt.fd<7?,13,30? lg2.f<14 ex2.f<11 cvt.df<16 mul.d*2<17,20 "
  "add:100000<18 fma.d*5><7?,13,17,18,19,20,21,22,30? rcp.d<20 fma.d:3FF0000000000000<20,21 "
  "add*2><5?,8?,12,20,24,31? shl:14<23 and:80000000 or*2><2?,20?,23?,25?,26?,28?,33? add.d> "
  "setp:7FEFFFFF<0? setp:100000<0?,26? selp*4><0?,7?,26?,27?,29?,30?,32?,33?,34?,37? "
  "selp:100000:FEE<29? copysign.d<20?,23? setp.d*3<27? abs.d<20?,23? shr:3F and:1<35? setp:1<36? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"hypotf",
  "7E800000 7F800000 800000 ",
  "abs.f*2 min<0?,15?,18? max<0?,15?,18? and:2000000<2?,14? add:7E800000<3?,19? "
  "mul.f*4<1?,2?,4?,5,7,8?,13?,14?,16?,17? fma.f<5 sqrt.f<6 add:800000<3? setp.f:0<1?,13? "
  "selp<2?,5,9,14? setp.f:7F800000<1?,13? selp:7F800000><10,11 min:?<0? max:?<0? abs.f:? "
  "or:800000<3?,19? xor:7E800000<3? and:7FFFFFFF*2 and:7E000000<2? "},
/* 11.2, 11.8, 12.4, 12.9, 13.4, clang-14 */
{"hypotf",
  "7E800000 7F800000 800000 ",
  "abs.f min:?<0?,14? max:?<0?,14? and:?<2? add:7E800000<3?,15? mul.f*4<1,2,4?,5,7,8,13? fma.f<5 "
  "sqrt.f<6 or:800000<3?,15? setp.f:0<1 selp<2,5,9 setp.f:7F800000<1 selp:7F800000><10,11 "
  "xor:7E800000<3? and:7FFFFFFF and:7E000000<2? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"hypot",
  "3FD8000000000000 7FD00000 7FEFFFFFFFFFFFFF ",
  "abs.d*2 min<0?,19? max<0?,19? and:400000<2?,16? add:7FD00000<3? "
  "mul.d*7<1?,2?,4?,5,6,8,9,11?,15?,16?,17?,18? fma.d*2<5,8,10 min.d:7FEFFFFFFFFFFFFF<6 rsqrt.d<7 "
  "fma.d:3FF0000000000000<5,7 fma.d:3FD8000000000000:3FE0000000000000<9 add:100000<3? "
  "setp.d:0<1?,15? selp*2><1?,2?,5,12,13,14,15?,16? setp<1?,15? min:?<0?,19? max:?<0?,19? "
  "or:100000<3? xor:7FD00000<3? and:7FFFFFFFFFFFFFFF*2 "},
/* clang-19 */
{"hypot",
  "3FD8000000000000 7FD00000 7FEFFFFFFFFFFFFF ",
  "and:7FFFFFFFFFFFFFFF min:?<0 max:?<0 and:400000<2 xor:7FD00000<3 mul.d*7<1,2,4,5,6,8,9,11 "
  "fma.d*2<5,8,10 min.d:7FEFFFFFFFFFFFFF<6 rsqrt.d<7 fma.d:3FF0000000000000<5,7 "
  "fma.d:3FD8000000000000:3FE0000000000000<9 or:100000<3 setp.d:0<1 selp*2><1,2,5,12,13,14 setp<1 "},
/* 9.2, 10.1, 10.2 */
{"sinhf",
  "3E2AAAAB 363D0ADA 3FB8AA3B 35BFBE8E 3C08889A 394FFF49 3F317200 42B40000 ",
  "abs.f setp.f:3F800000<0 mul.f*3<1,2,5,11 fma.f:363D0ADA:394FFF49<2 fma.f:3C08889A<2,3 "
  "fma.f:3E2AAAAB<2,4 fma.f><2 mul.f:3FB8AA3B*2<0,10 cvt.ff<7 fma.f:3F317200<0,8 "
  "fma.f:35BFBE8E<8,9 ex2.f*2<7,12 add.f:40000000<8 div.f:3E000000<2 fma.f:40000000<2,13 "
  "setp.f:42B40000<0 selp:7F800000<14,15 and:80000000 or><16,17 "},
/* 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"sinhf",
  "3E2AAAAB 363D0ADA 3FB8AA3B 3C08889A 394FFF49 3102E308 3F317218 4B40007D ",
  "abs.f*3<8,19? setp.f:3F800000<0 mul.f*3<1?,2,5,16,17 fma.f:363D0ADA:394FFF49<2 "
  "fma.f:3C08889A<2,3 fma.f:3E2AAAAB<2,4 fma.f><2 mul.f:3FB8AA3B*2<0,1?,14 cvt.ff<7 "
  "setp.f:42FC0000<0 and:80000000*2<8? or:42FC0000<10? "
  "selp*3><0?,1?,6?,8,9,11?,12?,23?,24?,27?,28? fma.f:3F317218<0,12 fma.f:3102E308<12,13 "
  "add.f:4B40007D<12 shl:17<15 ex2.f<7 div.f:3E000000<2 fma.f:40000000<2,18 setp.f:42B40000<0? "
  "selp:7F800000<19?,20? or><10?,21? copysign.f:42FC0000<8? copysign.f<19? shr:1F*2<8? "
  "and:1*2<25? setp:1*2<26? selp:42FC0000:42FC0000<27? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"sinh",
  "3FA555555555554D 3FC5555555555556 3FC5555555555557 3D6B4C75AB274C53 3F56C16C16C1B5DD "
  "3E21F4076ACD15B6 3E5AF86D8EBD13CD 3E927E5092BA033D 3E5AE64671B18F5C 3FF71547652B82FE "
  "3EC71DE3A465B1E4 3F2A01A01B3B6940 ",
  "and:7FFFFFFF setp:3FF00000<0? mul.d*3<0,1?,2,8,18,28,42? "
  "fma.d:3D6B4C75AB274C53:3DE611A561D87DEF<2 fma.d:3E5AE64671B18F5C<2,3 "
  "fma.d:3EC71DE3A465B1E4<2,4 fma.d:3F2A01A01A02899D<2,5 fma.d:3F811111111110A6<2,6 "
  "fma.d:3FC5555555555556<2,7 fma.d*3><0,2,9,18,32?,33,43? "
  "fma.d:3FF71547652B82FE:4338000000000000<0 add:1<10 add.d:4338000000000000<10 "
  "fma.d:3FE62E42FEFA39EF<0,12 fma.d:3C7ABC9E3B39803F<12,13 add*2<0?,17?,30? "
  "setp:7FB3E647<15?,41? selp:0*2<9?,11,16,29? selp*4><0,9?,14,16,18,29?,33,34,45?,48? "
  "fma.d:3E21F4076ACD15B6:3E5AF86D8EBD13CD<18 fma.d:3E927E5092BA033D<18,19 "
  "fma.d:3EC71DDE6C5F9DA1<18,20 fma.d:3EFA01A018D034E6<18,21 fma.d:3F2A01A01B3B6940<18,22 "
  "fma.d:3F56C16C16C1B5DD<18,23 fma.d:3F8111111110F74D<18,24 fma.d:3FA555555555554D<18,25 "
  "fma.d:3FC5555555555557<18,26 fma.d:3FE0000000000000<18,27 setp:400<17 selp:0:1<29? "
  "shl:14<15?,17? add:3FF00000<31 add.d*3<9,17?,18,32?,36,43? setp:0<15?,41? "
  "fma.d:3FF0000000000000:4000000000000000<18 div.d<18,35 setp.d:408633CE8FB9F87E<0 "
  "selp:7FF0000000000000><33,37 and:80000000 or><9?,38?,39? shl:1<0? setp:3FEFFFFF<0? "
  "selp:7FE00000<29?,32? copysign.d><9?,38? abs.d<9?,38? shr:3F and:1<46? setp:1<47? "},
/* 9.2, 10.1, 10.2 */
{"coshf",
  "3FB8AA3B 35BFBE8E 3F317200 42B40000 ",
  "abs.f mul.f:3FB8AA3B*2<0,4 cvt.ff<1 fma.f:3F317200<0,2 fma.f:35BFBE8E<2,3 ex2.f*2<1,6 "
  "add.f:40000000<2 mul.f<5 div.f:3E000000<7 fma.f:40000000<7,8 setp.f:42B40000<0 "
  "selp:7F800000><9,10 "},
/* 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"coshf",
  "3FB8AA3B 3102E308 3F317218 4B40007D ",
  "abs.f*2<2 mul.f:3FB8AA3B*2<0,8 cvt.ff<1 setp.f:42FC0000<0 and:80000000<2? or:42FC0000<4? "
  "selp<2,3,5?,17?,21? fma.f:3F317218<0,6 fma.f:3102E308<6,7 add.f:4B40007D<6 shl:17<9 ex2.f<1 "
  "mul.f<10,11 div.f:3E000000<12 fma.f:40000000><12,13 setp.f:42B40000<0? selp:7F800000><14?,15? "
  "copysign.f:42FC0000<2? shr:1F<2? and:1<18? setp:1<19? selp:42FC0000:42FC0000<20? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"cosh",
  "3FC5555555555511 3FA55555555502A1 3E5ADE1569CE2BDF 3F56C16C1852B7AF 3E928AF3FCA213EA "
  "3FF71547652B82FE 3F81111111122322 3EC71DEE62401315 3EFA01997C89EB71 3F2A01A014761F65 "
  "3C7ABC9E3B39803F 3FE62E42FEFA39EF ",
  "and:7FFFFFFF setp:408633CF<0? fma.d:3FF71547652B82FE:4338000000000000<0,1?,25? "
  "add.d:4338000000000000<2 fma.d:3FE62E42FEFA39EF<0,3 fma.d:3C7ABC9E3B39803F<3,4 "
  "fma.d:3E5ADE1569CE2BDF:3E928AF3FCA213EA<5 fma.d:3EC71DEE62401315<5,6 "
  "fma.d:3EFA01997C89EB71<5,7 fma.d:3F2A01A014761F65<5,8 fma.d:3F56C16C1852B7AF<5,9 "
  "fma.d:3F81111111122322<5,10 fma.d:3FA55555555502A1<5,11 fma.d:3FC5555555555511<5,12 "
  "fma.d:3FE000000000000B<5,13 fma.d:3FF0000000000000*3<5,14,15,18,19 shl:14<2 add<15,16 "
  "add:200000<17 rcp.d<15,18 fma.d*2<15,19,20 fma.d:3FB0000000000000<15,18,20 "
  "setp.d:7FF0000000000000 selp:7FF0000000000000<22 add.d><21,23 setp:408633CE<0? "},
/* 9.2, 10.1 */
{"tanhf",
  "3EAAAA29 3D57BE66 3C86A81B 3FB8AA3B 35BFBE8E 3F0CCCCD 3E08677B 3F317200 42B00000 ",
  "abs.f setp.f:3F0CCCCD<0 mul.f*2<1,2,5 fma.f:3C86A81B:3D57BE66<2 fma.f:3E08677B<2,3 "
  "fma.f:3EAAAA29<2,4 fma.f<2 add.f*2<0 setp.f:0 selp><6,7,8 mul.f:3FB8AA3B*2<7,13 cvt.ff<10 "
  "fma.f:3F317200<7,11 fma.f:35BFBE8E<11,12 ex2.f*2<10,11 fma.f:3F800000<14 rcp.f<15 "
  "fma.f:3F800000:40000000<16 setp.f:42B00000<0 selp:3F800000<17,18 and:80000000 or><19,20 "},
/* 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"tanhf",
  "3EAAA9ED 3D563CAE 41102CB4 4038AA3B 3F19999A 3E085941 3C80F082 ",
  "abs.f*2<14? setp.f:3F19999A<0 mul.f<1? fma.f:3C80F082:3D563CAE<2 fma.f:3E085941<2,3 "
  "fma.f:3EAAA9ED<2,4 fma.f:0<2,5 fma.f><6 mul.f:4038AA3B<0 ex2.f<8 add.f:3F800000<9 rcp.f<10 "
  "fma.f:3F800000:40000000<11 setp.f:41102CB4<0 selp:3F800000<12,13 and:80000000 or><14?,15? "
  "selp*2><0?,1?,7?,16?,17?,18?,21? copysign.f<14? shr:1F and:1<19? setp:1<20? "},
/* 9.2, 10.1 */
{"tanh",
  "3FA555555555554D 3FC5555555555557 3FD555555555549F 3FABA1BA1AD70754 3F56C16C16C1B5DD "
  "3F8226DDD44294F5 3E21F4076ACD15B6 3F6D6C61D450119A 3F9664F45C2B04A6 3E5AF86D8EBD13CD "
  "3E927E5092BA033D 3FF71547652B82FE ",
  "and:7FFFFFFF setp.d:3FE1C7A398201CD6<0 mul.d*3<1,2,11,17,27 "
  "fma.d:3F0ABFFC9B5786C4:3F2B9093D89F0E23<2 fma.d:3F42FA2744C30B61<2,3 "
  "fma.d:3F57CF3B9C1E491D<2,4 fma.d:3F6D6C61D450119A<2,5 fma.d:3F8226DDD44294F5<2,6 "
  "fma.d:3F9664F45C2B04A6<2,7 fma.d:3FABA1BA1AD70754<2,8 fma.d:3FC111111110295E<2,9 "
  "fma.d:3FD555555555549F<2,10 fma.d*5><2,12,17,29,31,32 add.d<0 "
  "fma.d:3FF71547652B82FE:4338000000000000<13 add.d:4338000000000000<14 "
  "fma.d:3FE62E42FEFA39EF<13,15 fma.d:3C7ABC9E3B39803F<15,16 "
  "fma.d:3E21F4076ACD15B6:3E5AF86D8EBD13CD<17 fma.d:3E927E5092BA033D<17,18 "
  "fma.d:3EC71DDE6C5F9DA1<17,19 fma.d:3EFA01A018D034E6<17,20 fma.d:3F2A01A01B3B6940<17,21 "
  "fma.d:3F56C16C16C1B5DD<17,22 fma.d:3F8111111110F74D<17,23 fma.d:3FA555555555554D<17,24 "
  "fma.d:3FC5555555555557<17,25 fma.d:3FE0000000000000<17,26 shl:14<14 add:3FF00000<28 "
  "add.d:3FF0000000000000<12 rcp.d<30 fma.d:3FF0000000000000<30,31 "
  "fma.d:3FF0000000000000:4000000000000000<12 setp:403FFFFF<0 selp:3FF0000000000000><33,34 "
  "and:80000000 or><12,35,36 "},
/* 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"tanh",
  "3FD5555555555550 3FA555555555211A 3FC5555555555540 3F57D6E9674335B3 3E928A27F89B6999 "
  "3F6D6D000D7AAD3D 3EFA019A6B0AC45A 3E5AE904A4741B81 3F56C16C17F2A71B 3EF0BC46E2F5E964 "
  "3FABA1BA1B80AB40 3FE4F92224DD2F1A ",
  "and:7FFFFFFF setp.d:3FE4F92224DD2F1A<0 mul.d*2<1?,20,29 "
  "fma.d:3EF0BC46E2F5E964:3F14359F420AFC3D<2 fma.d:3F2DF9F0728C5D84<2,3 "
  "fma.d:3F4337D1CEC4F033<2,4 fma.d:3F57D6E9674335B3<2,5 fma.d:3F6D6D000D7AAD3D<2,6 "
  "fma.d:3F8226E1F3CF1EF5<2,7 fma.d:3F9664F47EC0C8CF<2,8 fma.d:3FABA1BA1B80AB40<2,9 "
  "fma.d:3FC111111110FA4A<2,10 fma.d:3FD5555555555550<2,11 fma.d:0<2,12 "
  "fma.d*5><2,13,14,19,20,31,33,34 add.d<0,1? cvt.fd<15 mul.f:3FB8AA3B<16 cvt.ff*2<17,42?,51? "
  "cvt.df*2<18?,30,45? fma.d:3FE62E42FEFA39EF<15,19 fma.d:3E5AE904A4741B81:3E928A27F89B6999<20 "
  "fma.d:3EC71DE715FF7E07<20,21 fma.d:3EFA019A6B0AC45A<20,22 fma.d:3F2A01A017EED94F<20,23 "
  "fma.d:3F56C16C17F2A71B<20,24 fma.d:3F811111111173C4<20,25 fma.d:3FA555555555211A<20,26 "
  "fma.d:3FC5555555555540<20,27 fma.d:3FE0000000000005<20,28 ex2.f<18?,45? "
  "add.d:3FF0000000000000<19 add.d:4000000000000000<14 rcp.d<32 fma.d:3FF0000000000000<32,33 "
  "fma.d:3FF0000000000000:4000000000000000<14 setp:40330FC1<0 selp:3FF0000000000000><35,36 "
  "and:80000000<17? or><37?,38? copysign.d><37? or:3F000000<38? fma.f:3FB8AA3B<16?,41? abs.f<17? "
  "setp.f:4B000000<43? selp*3><17?,18?,44?,45?,46?,47?,50? setp.f:3F000000<43? abs.d<37? shr:3F "
  "and:1<48? setp:1<49? add.f<17?,41? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"asinhf",
  "3EAAAAE6 3E2A68DD 3E146475 3E4CAF9E 3D39BF78 3F317218 3DD80012 3E0778E0 3E800042 ",
  "abs.f*2<36? setp.f:7E800000<0? lg2.f<0?,1? mul.f:3F317218<2? "
  "add.f:3F317218><3?,27?,30?,32?,36? rcp.f*2<0?,6?,8? fma.f:3F800000*2<5?,6?,39? sqrt.f<6? "
  "add.f*2<5?,7?,13,15 fma.f*2<0,5?,8,26 add.f:3F800000<9?,36? add:3F400000<10 and:800000<11 "
  "add<9?,12,36? add:40800000<12 fma.f:3E800000:3F800000<14 cvt.fi<12 mul.f:34000000<16 "
  "fma.f:3D39BF78:3DD80012<8 fma.f:3E0778E0<8,18 fma.f:3E146475<8,19 fma.f:3E2A68DD<8,20 "
  "fma.f:3E4CAF9E<8,21 fma.f:3E800042<8,22 fma.f:3EAAAAE6<8,23 fma.f:3F000000<8,24 "
  "mul.f*2<0?,5?,8,25 fma.f:3F317218><9,17 setp:7F800000<9?,36? setp:407FFFFF<9?,28?,36? "
  "fma.f:7F800000:7F800000<9?,29?,36? setp.f:0<9?,36? selp:0><4?,27?,30?,31,32?,36? "
  "and:80000000<38? or><4?,27?,30?,32?,33?,34? setp.f:7F800000<0? "
  "selp*6><0?,4,9?,27,30,32,34?,35?,36?,37?,38?,40?,41?,42?,45? setp:40800000<9?,28?,36? "
  "setp.f<0? rsqrt.f<6? setp.f:4B000000<0? copysign.f<36? setp:7F7FFFFF<36? shr:1F and:1<43? "
  "setp:1<44? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"asinh",
  "3FB5555555555554 3FB5555555555462 3F1745CBA9AB0956 3EB372FB2FBE14B5 3F624924923BE72D "
  "3ED0EE258B7A8B04 3F3C71C72D1B5154 3F17457EFD51BAF8 3F6249248FA4661F 3F8999999999A3C4 "
  "3F899999999D70C4 3EF3B2669F02676F ",
  "and:7FFFFFFF*3<0?,4?,14? setp:43DFFFFF*2<0? mov:3FF*2<1? setp:FFFFF*2<0?,1?,4,14,51? "
  "mul.d:4350000000000000*2<0?,3,4,14 mov:435*2 add:1*4<0?,4,6?,9?,14 setp:7FEFFFFF*2<6? "
  "shr:14*2<0?,4,7?,14,52? add*2<2,5,8,9?,59? and:7FF00001*2<0?,4?,14? or:3FF00000*2<10?,53? "
  "setp:3FF6A09F*2<11? add:100000*3<0?,4,11,12?,13?,14,30? "
  "add.d:3FF0000000000000*6<0?,4?,11?,13?,14?,17?,26?,56? rcp.d*2<14,16? "
  "fma.d:3FF0000000000000*5<14,15,16?,17,18?,30? fma.d*16<0?,13?,14,15,16,17,18,26,30,31?,55?,56? "
  "mul.d*13<0?,14,16,17,18,25,26?,30,31,42,56? fma.d:3EB1380B3AE80F1E:3ED0EE258B7A8B04*2<18 "
  "fma.d:3EF3B2669F02676F*2<18,19 fma.d:3F1745CBA9AB0956*2<18,20 fma.d:3F3C71C72D1B5154*2<18,21 "
  "fma.d:3F624924923BE72D*2<18,22 fma.d:3F8999999999A3C4*2<18,23 fma.d:3FB5555555555554*2<18,24 "
  "add.d*17><0?,4?,14,17,18?,26,27,28,29,31?,56? xor:80000000*2<6?,9 "
  "fma.d:3FE62E42FEFA39EF*4<17?,26,28 fma.d:3C7ABC9E3B39803F*2<26 rsqrt.d<16 "
  "div.d*2<14?,18?,26?,35,56? setp:3FE55555<26? setp:40266667<26? "
  "or*2><26?,32?,33?,45?,46?,47?,48?,49? add.d:4000000000000000<26?,34?,50?,56? "
  "fma.d:3EB372FB2FBE14B5:3ED087FFCEB2DC44<18 fma.d:3EF3B9FF890F468C<18,36 "
  "fma.d:3F17457EFD51BAF8<18,37 fma.d:3F3C71C8DE3CE825<18,38 fma.d:3F6249248FA4661F<18,39 "
  "fma.d:3F899999999D70C4<18,40 fma.d:3FB5555555555462<18,41 "
  "fma.d:7FF0000000000000:7FF0000000000000*2<0?,4,14 setp.f:0*2<0?,4?,14? "
  "selp:7FF0000000000000*2><43,44?,54? add.d:3FE62E42FEFA39EF*2><26,45 and:80000000 "
  "setp.f:3FE55555<26?,56? setp.f:3FD99999<26?,56? and<48?,49? setp:43E00000<0? "
  "setp:7FEFFFFE*2<6? and:FFFFF*2<0?,4?,14? setp:0*2<0? "
  "fma.d:3FD8000000000000:3FE0000000000000<16? "
  "selp*4><0?,1?,4?,11?,13?,14?,17?,26?,45?,46?,58?,60?,63? copysign.d><56? setp:3FF6A09E<11? "
  "selp:0:1<58? abs.d<56? shr:3F and:1<61? setp:1<62? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9 */
{"acoshf",
  "3F2AAAAB 3EAAAAE6 3EAAAA78 3E0F2955 3E2A68DD 3E2AD8B9 3E146475 3E4CED0B 3E4CAF9E 3E055027 "
  "3D39BF78 3DF8CDCC ",
  "add.f:3F800000*3<8,27 setp:4B000000<0? setp.f:800000<0,1?,42? mul.f:4B000000<0 "
  "selp*3<0,2,3,21?,23?,26?,41?,43?,44? selp:0:41B80000<2 add:3F2AAAAB<4 and:800000*2<6,29 "
  "add*2<4,7,27 cvt.fi*2<7 fma.f:34000000<5,9 fma.f:3E055027:3E1039F6<0 fma.f:3DF8CDCC<0,11 "
  "fma.f:3E0F2955<0,12 fma.f:3E2AD8B9<0,13 fma.f:3E4CED0B<0,14 fma.f:3E7FFF22<0,15 "
  "fma.f:3EAAAA78<0,16 fma.f:3F000000*2<0,17,27,39 mul.f*3<0,18,27 fma.f*2<0,19,27 "
  "fma.f:3F317218*2><10,20,32 setp:7F800000*2<4?,27 fma.f:7F800000:7F800000*2><4,22?,27,40? "
  "add.f:3F317218<4?,21?,23? setp.f:0*2<4,27 selp:7F800000><24,25 add.f*3<0,8,19,28,31 sqrt.f<27 "
  "add:3F400000<0 add:40800000<7 fma.f:3E800000:3F800000<30 mul.f:34000000<9 "
  "fma.f:3D39BF78:3DD80012<27 fma.f:3E0778E0<27,33 fma.f:3E146475<27,34 fma.f:3E2A68DD<27,35 "
  "fma.f:3E4CAF9E<27,36 fma.f:3E800042<27,37 fma.f:3EAAAAE6<27,38 setp:407FFFFF<22?,27? "
  "selp:0><4?,21?,23?,25,26?,41? setp:4B000001<0? setp:7F7FFFFF<4? setp:40800000<22?,27? "},
/* 13.4, clang-14, clang-19 */
{"acoshf",
  "3EAAAAE6 3E2A68DD 3E146475 3E4CAF9E 3D39BF78 3F317218 3DD80012 3E0778E0 3E800042 ",
  "add.f:3F800000*2<10 setp:4B000000<0 fma.f:3F800000 rsqrt.f<2 mul.f*2<2,3,10,25 "
  "mul.f:3F000000<3 fma.f*3<2,4,5,6,10 setp.f:0*2<2,10 selp:0*2<6,7,8?,26?,29?,31? "
  "selp:3F800001<1,8 add.f*2<0,9,13,15 add:3F400000<0 and:800000<11 add<10,12 add:40800000<12 "
  "fma.f:3E800000:3F800000<14 cvt.fi<12 mul.f:34000000<16 fma.f:3D39BF78:3DD80012<10 "
  "fma.f:3E0778E0<10,18 fma.f:3E146475<10,19 fma.f:3E2A68DD<10,20 fma.f:3E4CAF9E<10,21 "
  "fma.f:3E800042<10,22 fma.f:3EAAAAE6<10,23 fma.f:3F000000<10,24 fma.f:3F317218<6,17 "
  "setp:7F800000<10? setp:407FFFFF<10?,27? fma.f:7F800000:7F800000<10,28? "
  "add.f:3F317218<8?,26?,29?,31? selp*3><1,8,26,29,30,31?,32?,33? setp:40800000<10?,27? "
  "setp:7F7FFFFF<10? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"acosh",
  "3FB5555555555554 3FB5555555555462 3F1745CBA9AB0956 3EB372FB2FBE14B5 3F624924923BE72D "
  "3ED0EE258B7A8B04 3F3C71C72D1B5154 3F17457EFD51BAF8 3F6249248FA4661F 3F8999999999A3C4 "
  "3F899999999D70C4 3EF3B2669F02676F ",
  "add.d:3FF0000000000000*6<0?,4?,11?,13?,25,47? setp:432FFFFF*2<0?,4? mov:3FF*2<1? "
  "setp:FFFFF*2<0,1?,4,51? mul.d:4350000000000000*2<0,3,4 mov:435*2 add:1*4<0,4,6?,9? "
  "setp:7FEFFFFF*2<6? shr:14*2<0,4,7?,52? add*2<2,5,8,9?,58? and:7FF00001*2<0?,4? "
  "or:3FF00000*2<10?,53? setp:3FF6A09F*2<11? add:100000*3<0,4,11,12?,13?,29 rcp.d*2<0 "
  "fma.d:3FF0000000000000*3<0,14,16,29 fma.d*17<0,4?,13,14,15,16,17,25,29,34? "
  "mul.d*12<0,15?,16,17,24,25,29,34,41 fma.d:3EB1380B3AE80F1E:3ED0EE258B7A8B04*2<17 "
  "fma.d:3EF3B2669F02676F*2<17,18 fma.d:3F1745CBA9AB0956*2<17,19 fma.d:3F3C71C72D1B5154*2<17,20 "
  "fma.d:3F624924923BE72D*2<17,21 fma.d:3F8999999999A3C4*2<17,22 fma.d:3FB5555555555554*2<17,23 "
  "add.d*17<0,4?,16,17?,25,26,27,28,56? xor:80000000*2<6?,9 fma.d:3FE62E42FEFA39EF*4<16?,25,27 "
  "fma.d:3C7ABC9E3B39803F*2<25 rsqrt.d<15?,16? setp:3FE55555<25? setp:40266667<25? "
  "or<30?,31?,48?,49? add.d:4000000000000000<25,32?,50? div.d<25,33 "
  "fma.d:3EB372FB2FBE14B5:3ED087FFCEB2DC44<17 fma.d:3EF3B9FF890F468C<17,35 "
  "fma.d:3F17457EFD51BAF8<17,36 fma.d:3F3C71C8DE3CE825<17,37 fma.d:3F6249248FA4661F<17,38 "
  "fma.d:3F899999999D70C4<17,39 fma.d:3FB5555555555462<17,40 "
  "fma.d:7FF0000000000000:7FF0000000000000*2<0,4 setp.f:0*2<0?,4? "
  "selp:7FF0000000000000*2<42,43?,46? add.d:3FE62E42FEFA39EF*2><25,44 setp:0*3<0,4?,54? "
  "selp*2><0?,1?,4?,11?,13?,25,44,45?,46?,57? setp.f:3FE55555<25? setp.f:3FD99999<25? and<48?,49? "
  "setp:43300000<0?,4? setp:7FEFFFFE*2<6? and:FFFFF*2<0?,4? and:7FFFFFFF*2<0?,4? selp:0<16?,46? "
  "selp:3FF0000000000001<1?,55? setp:3FF6A09E<11? selp:0:1<57? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"atanhf",
  "3EAAAAE6 3E2A68DD 3E146475 3E4CAF9E 3D39BF78 3F317218 3DD80012 3E0778E0 3E800042 ",
  "abs.f*2<29?,32? add.f:3F800000*2<0,6 rcp.f<1 add.f*2<2,9,11 "
  "mul.f*3><0,3,21,23?,26?,28?,33?,36?,41? setp.f:7E800000<0 selp:40000000<4,5 add:3F400000<1 "
  "and:800000<7 add<6,8 add:40800000<8 fma.f:3E800000:3F800000<10 cvt.fi<8 mul.f:34000000<12 "
  "fma.f:3D39BF78:3DD80012<3 fma.f:3E0778E0<3,14 fma.f:3E146475<3,15 fma.f:3E2A68DD<3,16 "
  "fma.f:3E4CAF9E<3,17 fma.f:3E800042<3,18 fma.f:3EAAAAE6<3,19 fma.f:3F000000<3,20 fma.f<3,4 "
  "fma.f:3F317218<13,22 setp:7F800000<6? setp:407FFFFF<6?,24? fma.f:7F800000:7F800000<6,25? "
  "setp.f:0<6 selp:0<23?,26?,27,28?,33? mul.f:3F000000><23?,26?,28? setp.f:7F800000<0? "
  "and:80000000<35? or><29?,31?,32? selp*2><23?,26?,28?,29?,30?,32?,34?,37? setp:40800000<6?,24? "
  "setp.f<0? copysign.f:3F000000 setp:7F7FFFFF<6? shr:1F and:1<38? setp:1<39? "
  "selp:3F000000:3F000000<40? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"atanh",
  "3FB5555555555554 3FB5555555555462 3F1745CBA9AB0956 3EB372FB2FBE14B5 3F624924923BE72D "
  "3ED0EE258B7A8B04 3F3C71C72D1B5154 3F17457EFD51BAF8 3F6249248FA4661F 3F8999999999A3C4 "
  "3F899999999D70C4 3EF3B2669F02676F ",
  "abs.d*2<44? add.d*10<0,1,2,3,8?,16,38,39,40 add.d:3FF0000000000000*4<0,2?,3,19?,26?,28?,55? "
  "div.d*2<1,2,3,7 setp:3FE55555<3? setp:40266667<3? or*2><4?,5?,44?,45?,46?,47? "
  "add.d:4000000000000000<3,6?,48? mul.d*7<1?,2,3,8,15,16,37 "
  "fma.d:3EB372FB2FBE14B5:3ED087FFCEB2DC44<8 fma.d:3EF3B9FF890F468C<8,9 "
  "fma.d:3F17457EFD51BAF8<8,10 fma.d:3F3C71C8DE3CE825<8,11 fma.d:3F6249248FA4661F<8,12 "
  "fma.d:3F899999999D70C4<8,13 fma.d:3FB5555555555462<8,14 fma.d*7<1,2,3?,8,16,29,30 mov:3FF "
  "setp:FFFFF<2,19 mul.d:4350000000000000<2,18,19 mov:435 add:1*2<2,19,21?,24? setp:7FEFFFFF<21? "
  "shr:14<2,19,22?,49? add*2<17,20,23,24?,56? and:7FF00001<2?,19? or:3FF00000<25?,50? "
  "setp:3FF6A09F<26? add:100000<2,19,26,27?,28? rcp.d<2 fma.d:3FF0000000000000<2,29 "
  "fma.d:3EB1380B3AE80F1E:3ED0EE258B7A8B04<8 fma.d:3EF3B2669F02676F<8,31 "
  "fma.d:3F1745CBA9AB0956<8,32 fma.d:3F3C71C72D1B5154<8,33 fma.d:3F624924923BE72D<8,34 "
  "fma.d:3F8999999999A3C4<8,35 fma.d:3FB5555555555554<8,36 xor:80000000<21?,24 "
  "fma.d:3FE62E42FEFA39EF*2<1,16?,39 fma.d:3C7ABC9E3B39803F<1 "
  "fma.d:7FF0000000000000:7FF0000000000000<2,19 setp.f:0<2?,19? selp:7FF0000000000000<41,42?,52? "
  "mul.d:3FE0000000000000><1,43 and:80000000 setp.f:3FE55555<3? setp.f:3FD99999<3? and<46?,47? "
  "setp:7FEFFFFE<21? and:FFFFF<2?,19? and:7FFFFFFF<2?,19? setp:0<51? copysign.d><44? "
  "setp:3FF6A09E<26? selp*2><0?,2?,19?,26?,28?,54?,59? selp:0:1<54? shr:3F and:1<57? setp:1<58? "},
/* 9.2, 10.1 */
{"erff",
  "3BACA3B3 3D0A7445 407AD445 3CDABFD4 3F6B385A 3A1268FB 3E1B3B75 3F906EBA 37B730FB 3A03BB71 "
  "3A031CCE 3BA0C9F8 ",
  "abs.f setp.f:3F800000<0 mul.f*2><1,7 fma.f:3A1268FB:3BA0C9F8<2 fma.f:3CDABFD4<2,3 "
  "fma.f:3DE70331<2,4 fma.f:3EC09330<2,5 fma.f:3F906EBA<2,6 fma.f:37B730FB:3A03BB71<0 "
  "fma.f:3BACA3B3<0,8 fma.f:3D0A7445<0,9 fma.f:3E1B3B75<0,10 fma.f:3F6B385A<0,11 "
  "fma.f:3FD0316E<0,12 fma.f:3A031CCE<0,13 ex2.f<14 add.f:3F800000<15 setp.f:407AD445<0 "
  "selp:3F800000<16,17 and:80000000 or><18,19 "},
/* 10.2, 11.2, 11.8 */
{"erff",
  "3BAAD5EA 38B1E96A 3A574D20 3F6A937E 39F560B9 3BAC840B 3789CA3C 3D0C8162 3EC093AC 3DE718AF "
  "3E0375D3 3F20D842 ",
  "abs.f setp.f:3F8060FE*2<0 mul.f selp*2<0,1,2,3? selp:3789CA3C:38B1E96A<1 "
  "selp:39F560B9:3A574D20<1 fma.f*7><3,4,5,6,7,8,9,10,11 selp:3BAAD5EA:3BAC840B<1 "
  "selp:3CDC1BE7:3D0C8162<1 selp:3DE718AF:3E1CF906<1 selp:3EC093AC:3F6A937E<1 "
  "selp:3E0375D3:3F20D842<1 ex2.f<1,6,15 add.f:3F800000<12 and:80000000 or><13,14 "},
/* 12.4, 12.9, clang-19 */
{"erff",
  "3BAAD5EA 38B1E96A 3A574D20 3D24D99A 3E235519 38EB4C3A 3AAE005B 3F69B4F9 3EC093AC 3F210A14 "
  "3DE718AF 3E0375D3 ",
  "abs.f*2<13? setp.f:3F8060FE*2<0 mul.f selp*3><0,1,2,3?,18? selp:38B1E96A:38EB4C3A<1 "
  "selp:3A574D20:3AAE005B<1 fma.f*7><3,4,5,6,7,8,9,10,11 selp:3BAAD5EA:3C09919F<1 "
  "selp:3CDC1BE7:3D24D99A<1 selp:3DE718AF:3E235519<1 selp:3EC093AC:3F69B4F9<1 "
  "selp:3E0375D3:3F210A14<1 ex2.f<1,3?,6,15? add.f:3F800000<12 and:80000000 or><13?,14? shr:1F "
  "and:1<16? setp:1<17? "},
/* 13.4 */
{"erff",
  "388E49B7 3A487A7D 3BA886C1 3D19B6F7 3DE712BB 3E2072AB 3E0375D4 388D8E09 3A73C723 3CDBC4CF "
  "3F6A18F3 3EC09388 ",
  "abs.f*2<1,6,14 setp.f:3F807B28*2<0 mul.f selp<0,1,2 selp:388D8E09:388E49B7<1 "
  "selp:3A487A7D:3A73C723<1 fma.f*7><3,4,5,6,7,8,9,10,11 selp:3BA886C1:3BE3E044<1 "
  "selp:3CDBC4CF:3D19B6F7<1 selp:3DE712BB:3E2072AB<1 selp:3EC09388:3F6A18F3<1 "
  "selp:3E0375D4:3F20F3EB<1 ex2.f<0 add.f:3F800000<12 copysign.f><13 "},
/* clang-14 */
{"erff",
  "3BAAD5EA 38B1E96A 3A574D20 3D24D99A 3E235519 38EB4C3A 3AAE005B 3F69B4F9 3EC093AC 3F210A14 "
  "3DE718AF 3E0375D3 ",
  "abs.f*2<20 setp.f:3F8060FE*2<0 mov:38EB4C3A mov:3AAE005B mov:3C09919F mov:3D24D99A "
  "mov:3E235519 mov:3F69B4F9 mov:3F210A14 mul.f<1 mov:38B1E96A mov:3A574D20 mov:3BAAD5EA "
  "mov:3CDC1BE7 mov:3DE718AF mov:3EC093AC mov:3E0375D3 "
  "fma.f*7><0,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18 selp*2><0,1,9,23 ex2.f<1,17,18 "
  "add.f:3F800000<19 shr:1F and:1<21 setp:1<22 "},
/* 9.2, 10.1 */
{"erf",
  "3FC5555555555511 3FA55555555502A1 3D8E4A44D4F1AB56 3D4458AE9746C2FD 3E4D5F4BB7A316F6 "
  "3EBF944DA1520B74 3E5ADE1569CE2BDF 3F56C16C1852B7AF 3E928AF3FCA213EA 3EEF4C99D6AE5FB8 "
  "3F1F9A2AF549012E 3F2E8BDA60326B1A ",
  "and:7FFFFFFF setp:3FF00000<0 mul.d*2><1,13 fma.d:3E0A83AA3B08FBC2:3E4D5F4BB7A316F6<2 "
  "fma.d:3E85BDCE301B3CDF<2,3 fma.d:3EBB978FADB81BC9<2,4 fma.d:3EEF4C99D6AE5FB8<2,5 "
  "fma.d:3F1F9A2AF549012E<2,6 fma.d:3F4C02DAFC636A47<2,7 fma.d:3F7565BCCF619AC0<2,8 "
  "fma.d:3F9B82CE311E321A<2,9 fma.d:3FBCE2F21A04075C<2,10 fma.d:3FD812746B0379B4<2,11 "
  "fma.d:3FF20DD750429B6D<2,12 setp:7FF00000*2<0 fma.d:3C8B9C2B870030E8:3CF1384CE38C616A<0,14 "
  "fma.d:3D4458AE9746C2FD<0,15 fma.d:3D8E4A44D4F1AB56<0,16 fma.d:3DCFDF15265C58EE<0,17 "
  "fma.d:3E0933832F358D51<0,18 fma.d:3E3F136D3F719446<0,19 fma.d:3E6E94C2FE151B3B<0,20 "
  "fma.d:3E985A70310EE0A8<0,21 fma.d:3EBF944DA1520B74<0,22 fma.d:3EE09F503825C543<0,23 "
  "fma.d:3EFBEEFE9F949E59<0,24 fma.d:3F11D785C6E28857<0,25 fma.d:3F1D866B223048C7<0,26 "
  "fma.d:3EF258F0847E8908<0,27 fma.d:3F429CFC58DBB776<0,28 fma.d:3F5BE16D3F71F3C5<0,29 "
  "fma.d:3F2E8BDA60326B1A<0,30 fma.d:3F938FB20B0988A6<0,31 fma.d:3FBA4E3A80F64E33<0,32 "
  "fma.d:3FE45F3E88093928<0,33 fma.d:3FF20DD599CAEEA0<0,34 fma.d:3E883BE1E31CE133<0,35 "
  "fma.d:3FF71547652B82FE:4338000000000000<36 add.d:4338000000000000<37 "
  "fma.d:3FE62E42FEFA39EF<36,38 fma.d:3E5ADE1569CE2BDF:3E928AF3FCA213EA<39 "
  "fma.d:3EC71DEE62401315<39,40 fma.d:3EFA01997C89EB71<39,41 fma.d:3F2A01A014761F65<39,42 "
  "fma.d:3F56C16C1852B7AF<39,43 fma.d:3F81111111122322<39,44 fma.d:3FA55555555502A1<39,45 "
  "fma.d:3FC5555555555511<39,46 fma.d:3FE000000000000B<39,47 fma.d:3FF0000000000000*2<39,48,49 "
  "shl:14<37 add<49,50 add.d:3FF0000000000000<49,51 setp:4017AFFF<0 selp:3FF0000000000000><52,53 "
  "and:80000000*2<58 or*2><54,55 setp:0 and<14,57 add.d> "},
/* 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"erf",
  "3FA555555555211A 3FC5555555555540 3DFA28A3CD2D56C4 3F9396685912A453 3E720A2C7155D5C6 "
  "3ECA30375BA9A84E 3ECAAD18DEDEA43E 3EFB292D828E5CB2 3E62D698D98C8D71 3E928A27F89B6999 "
  "3EFF05355BC5B225 3F2B6B69EBBC280B ",
  "abs.d*2<44? fma.d:3CF0679AFBA6F279:3D47088FDB46FA5F<0 fma.d:3D8DF9F9B976A9B2<0,1 "
  "fma.d:3DC7F1F5590CC332<0,2 fma.d:3DFA28A3CD2D56C4<0,3 fma.d:3E2485EE67835925<0,4 "
  "fma.d:3E476DB45919F583<0,5 fma.d:3E62D698D98C8D71<0,6 fma.d:3E720A2C7155D5C6<0,7 "
  "fma.d:3E41D29B37CA1397<0,8 fma.d:3EA2EF6CC0F67A49<0,9 fma.d:3EC102B892333B6F<0,10 "
  "fma.d:3ECA30375BA9A84E<0,11 fma.d:3ECAAD18DEDEA43E<0,12 fma.d:3EFF05355BC5B225<0,13 "
  "fma.d:3F10E37A3108BC8B<0,14 fma.d:3EFB292D828E5CB2<0,15 fma.d:3F4356626EBF9BFA<0,16 "
  "fma.d:3F5BCA68F73D6AFC<0,17 fma.d:3F2B6B69EBBC280B<0,18 fma.d:3F9396685912A453<0,19 "
  "fma.d:3FBA4F4E2A1ABEF8<0,20 fma.d:3FE45F306DC9C8BB<0,21 fma.d:3FC06EBA8214DB69<0,22 "
  "fma.d*4<0,23,24,25,29,30,40,42 add.d*2<0,24,30 cvt.fd<24 mul.f:3FB8AA3B<26 cvt.ff*2<27,49?,57? "
  "cvt.df*2<28?,41,52? fma.d:3FE62E42FEFA39EF<24,29 fma.d:3E5AE904A4741B81:3E928A27F89B6999<30 "
  "fma.d:3EC71DE715FF7E07<30,31 fma.d:3EFA019A6B0AC45A<30,32 fma.d:3F2A01A017EED94F<30,33 "
  "fma.d:3F56C16C17F2A71B<30,34 fma.d:3F811111111173C4<30,35 fma.d:3FA555555555211A<30,36 "
  "fma.d:3FC5555555555540<30,37 fma.d:3FE0000000000005<30,38 mul.d<30,39 ex2.f<28?,52? "
  "add.d:3FF0000000000000<29 setp.d:4017AFB48DC96626<0 selp:3FF0000000000000><24,43 "
  "and:80000000<27? or><44?,45? copysign.d><44? or:3F000000<45? fma.f:3FB8AA3B<26?,48? abs.f<27? "
  "setp.f:4B000000<50? selp*3><0?,27?,28?,51?,52?,53?,56? setp.f:3F000000<50? shr:3F and:1<54? "
  "setp:1<55? add.f<27?,48? "},
/* 9.2, 10.1, 10.2 */
{"erfcf",
  "3A69A091 3D15373B 3D8B74DE 3DCED424 3F9DD2C9 3FB8AA3B 35BFBE8E 3D887C5A 4120E148 3BE6E05B "
  "3C81FB4B 3DC021D5 ",
  "abs.f add.f:40800000*2<0 rcp.f*2<1,17 mul.f*5<0,1,2,6,16,24 add.f:3F800000<3 "
  "fma.f:40800000<0,4 fma.f*6<0,2,3,5,6,16,18,19 fma.f:3A69A091:3BE6E05B<6 fma.f:3C81FB4B<6,7 "
  "fma.f:3D15373B<6,8 fma.f:3D887C5A<6,9 fma.f:3DC021D5<6,10 fma.f:3DCED424<6,11 "
  "fma.f:3D8B74DE<6,12 fma.f:3C7BF170<6,13 fma.f:3E0EF8D4<6,14 fma.f:3F9DD2C9<6,15 "
  "fma.f:3F800000:40000000<0 mul.f:40000000<3 add.f<3,6 mul.f:3FB8AA3B*2<3,23 cvt.ff<20 "
  "fma.f:3F317200<3,21 fma.f:35BFBE8E<21,22 ex2.f*2<20,25 add.f:0<21 setp.f:4120E148<0 "
  "selp:0<3,26 setp.f:0 add.f:40000000<27 selp><27,28,29 "},
/* 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"erfcf",
  "3A69A091 3D15373B 3D8B74DE 3DCED424 3F9DD2C9 3FB8AA3B 3D887C5A 4120E148 3BE6E05B 3C81FB4B "
  "3DC021D5 3102E308 ",
  "abs.f*2<21 add.f:40800000*2<0 rcp.f*2<1,17 mul.f*5<0,1,2,6,16,29,30 add.f:3F800000<3? "
  "fma.f:40800000<0,4?,36? fma.f*7<0,2,3,5,6,16,18,19? fma.f:3A69A091:3BE6E05B<6 "
  "fma.f:3C81FB4B<6,7 fma.f:3D15373B<6,8 fma.f:3D887C5A<6,9 fma.f:3DC021D5<6,10 "
  "fma.f:3DCED424<6,11 fma.f:3D8B74DE<6,12 fma.f:3C7BF170<6,13 fma.f:3E0EF8D4<6,14 "
  "fma.f:3F9DD2C9<6,15 fma.f:3F800000:40000000<0 mul.f:40000000<3 add.f<3?,6? "
  "mul.f:3FB8AA3B*2<3,27 cvt.ff<20 setp.f:42FC0000<0 and:80000000<21? or:42FC0000<23? "
  "selp*2><21,22,24?,32,33,34,35?,40? fma.f:3F317218<3,25 fma.f:3102E308<25,26 add.f:4B40007F<25 "
  "shl:17<28 ex2.f<20 setp.f:4120E148<0 selp:0<3,31 setp.f:0 add.f:40000000<32 "
  "copysign.f:42FC0000<21? fma.f:3F800000<1?,2? shr:1F<21? and:1<37? setp:1<38? "
  "selp:42FC0000:42FC0000<39? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"erfc",
  "3FC5555555555511 3FA55555555502A1 3EF995B4EAD14A90 3E5ADE1569CE2BDF 3E6F9254C3ABF22B "
  "3E94C6454DB34009 3F48D4ABE68C1713 3F56C16C1852B7AF 3FC1DF1AD154A29D 3E4330149F7A56B6 "
  "3E928AF3FCA213EA 3F749C67210DD6B4 ",
  "and:7FFFFFFF setp:7FF00000*2<0 setp:0*3<1? add.d:4010000000000000*2<0,1?,59? rcp.d*2<3,32 "
  "fma.d:3FF0000000000000*5<3,4,5,6?,32,38,47 fma.d*11<0,4,5,6,7,9,31,33,34? "
  "mul.d*5<0,3,5,6,31,49,52 add.d:3FF0000000000000<7? fma.d:4010000000000000<0,5?,8? "
  "fma.d:3DF8774AD4E0BFD7:3E44E1C6FD03D328<6 fma.d:3E4330149F7A56B6<6,10 "
  "fma.d:3E7BEDDED8376273<6,11 fma.d:3E6F9254C3ABF22B<6,12 fma.d:3EAB9068C2148CF0<6,13 "
  "fma.d:3E94C6454DB34009<6,14 fma.d:3ED7F1C378F2311D<6,15 fma.d:3EE78E051C6D5C58<6,16 "
  "fma.d:3EF995B4EAD14A90<6,17 fma.d:3F23BE27CF0A29B2<6,18 fma.d:3F2A1DEF3E81672E<6,19 "
  "fma.d:3F48D4ABE68C1713<6,20 fma.d:3F749C67210DD6B4<6,21 fma.d:3F9096238568E357<6,22 "
  "fma.d:3FA3079EDF8C2DC9<6,23 fma.d:3FB0FB06DFF601FC<6,24 fma.d:3FB7FEE004DFBCDC<6,25 "
  "fma.d:3FB9DDB23C3DB8C6<6,26 fma.d:3FB16ECEFCFA5FDA<6,27 fma.d:3F8F7F5DF66FB6D6<6,28 "
  "fma.d:3FC1DF1AD154A29D<6,29 fma.d:3FF3BA5916E9FD7F<6,30 "
  "fma.d:3FF0000000000000:4000000000000000<0 mul.d:4000000000000000<7 add.d*2<6?,7? "
  "fma.d:3FF71547652B82FE:4338000000000000<7 add.d:4338000000000000<35 "
  "fma.d:3FE62E42FEFA39EF<7,36 fma.d:3C7ABC9E3B39803F<36,37 "
  "fma.d:3E5ADE1569CE2BDF:3E928AF3FCA213EA<38 fma.d:3EC71DEE62401315<38,39 "
  "fma.d:3EFA01997C89EB71<38,40 fma.d:3F2A01A014761F65<38,41 fma.d:3F56C16C1852B7AF<38,42 "
  "fma.d:3F81111111122322<38,43 fma.d:3FA55555555502A1<38,44 fma.d:3FC5555555555511<38,45 "
  "fma.d:3FE000000000000B<38,46 shr:1F<35 add*3<5,35,48,50,51 shr:1<49 shl:14*2<49,50 "
  "add:3FF00000<51 setp:403B4000<0 selp:0<7,53 add.d:4000000000000000<54 "
  "selp*3><1?,2,34,54,55,56?,57?,58 and<1?,2? selp:0:4000000000000000<2 setp:7FEFFFFF<0? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"erfinvf",
  "3F29BAA5 370742AA 3A4AFEA1 3F2CDAED 3F55D9B9 3221F645 3804DB4D 2F8A6370 34016FDA 3468F846 "
  "3FCC6ADC 3BB5C027 ",
  "fma.f:3F800000 lg2.f<0 setp.f:41033333<1 rsqrt.f<1,2 fma.f:3F1704A1:3F29BAA5<3 "
  "fma.f:3FCC6ADC<3,4 fma.f:3F2CDAED<3,5 fma.f:3DC30537<3,6 fma.f:3F55D9B9<3,7 rcp.f<3? "
  "mul.f*3><1?,3?,8,9?,10?,21 and:80000000 or><10?,11? fma.f:2F8A6370:3221F645<1 "
  "fma.f:34016FDA<1,13 fma.f:3468F846<1,14 fma.f:370742AA<1,15 fma.f:3804DB4D<1,16 "
  "fma.f:3A4AFEA1<1,17 fma.f:3BB5C027<1,18 fma.f:3E24AE0F<1,19 fma.f:3F62DFC4<1,20 "
  "setp.f:7F800000<1? selp*2><1?,10?,22?,26?,29? copysign.f><23?,25? selp:7F800000<10?,22? "
  "abs.f<23? shr:1F and:1<27? setp:1<28? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"erfinv",
  "3FD5555555555535 3E5395ABCD554C6C 3EB6E8A5434AE8A2 3FB745CB459B54A6 3E5F36CD6D3D46A9 "
  "3E92777453DD3955 3CA33689090A6B96 3EF932CD54C8A222 3C69BA72CD589B91 3ED2FBD29D093D2B "
  "3F6EBADABB891BBD 3E8EBC8BB824CB54 ",
  "abs.f<47?,51?,72?,89? setp.f:3FF00000<0?,94? fma.d:3FF0000000000000*2<1,9,10,47?,51?,72?,89? "
  "shr:14<2 and:7FE<3 add:7FFFFC02<4 add.d*2<5,11 and:7FE00001<2 add:3FE00000<7? "
  "add.d:3FF0000000000000*2<2,8?,90? rcp.d<9 fma.d*5<2,9,10,11,12,13 "
  "mul.d*4><9,11,12,22,47,51,72,89 fma.d:4000000000000000<9,12 "
  "fma.d:3FA55CF59CDC5D89:3FB5C5C218C775C9<12 fma.d:3FAEFD18CF6EBB9C<12,14 "
  "fma.d:3FB10682EDCB8D1B<12,15 fma.d:3FB3B1DD3AC7FC96<12,16 fma.d:3FB745CB459B54A6<12,17 "
  "fma.d:3FBC71C741A0669F<12,18 fma.d:3FC249249209112E<12,19 fma.d:3FC99999999A06C1<12,20 "
  "fma.d:3FD5555555555535<12,21 fma.d:3FE62E42FEFA39EF<6 setp:3FE70000<23? "
  "add.d:4009000000000000<23,24?,91? fma.d:3BB135D2E746E627:3C08DDF93324D327<25 "
  "fma.d:3C37B83EEF0B7C9F<25,26 fma.d:3C69BA72CD589B91<25,27 fma.d:3CA33689090A6B96<25,28 "
  "fma.d:3C782E11898132E0<25,29 fma.d:3CFDE4ACFD9E26BA<25,30 fma.d:3D26D33EED66C487<25,31 "
  "fma.d:3D36F2167040D8E2<25,32 fma.d:3D872A22C2D77E20<25,33 fma.d:3DAC8859C4E5C0AF<25,34 "
  "fma.d:3DCDC583D118A561<25,35 fma.d:3E120F47CCF46B3C<25,36 fma.d:3E31A9E38DC84D60<25,37 "
  "fma.d:3E5F36CD6D3D46A9<25,38 fma.d:3E9C6B4F5D03B787<25,39 fma.d:3EB6E8A5434AE8A2<25,40 "
  "fma.d:3EED1D1F7B8736F6<25,41 fma.d:3F2879C2A212F024<25,42 fma.d:3F4845769484FCA8<25,43 "
  "fma.d:3F78B6C33114F909<25,44 fma.d:3FCEBD80D9B13E28<25,45 fma.d:3FFA755E7C99AE86<25,46 "
  "abs.d<47?,51?,72?,89?,93? setp.d:7FF0000000000000<48? setp.d:3FF0000000000000<48,49?,93? "
  "selp:7FF0000000000000:7FF8000000000000<50 sqrt.d<23 setp:40100000<52? "
  "add.d:400A000000000000<52,53?,92? fma.d:3E23040F87DBD932:3E785CBE52878635<54 "
  "fma.d:3E92777453DD3955<54,55 fma.d:3E5395ABCD554C6C<54,56 fma.d:3EB936388A3790AD<54,57 "
  "fma.d:3ED0D5DB812B5083<54,58 fma.d:3EC8860CD5D652F6<54,59 fma.d:3EEA29A0CACDFB23<54,60 "
  "fma.d:3F08CEF1F80281F2<54,61 fma.d:3F11E684D0B9188A<54,62 fma.d:3EF932CD54C8A222<54,63 "
  "fma.d:3F37448A89EF8AA3<54,64 fma.d:3F4F3CC55AD40C25<54,65 fma.d:3F5BA924132F38B1<54,66 "
  "fma.d:3F6468EECA533CF8<54,67 fma.d:3F6EBADABB891BBD<54,68 fma.d:3F75FFCFE5B76AFC<54,69 "
  "fma.d:3FF0158A6D641D39<54,70 fma.d:4008ABCC380D5A48<54,71 add.d:4014000000000000<52 "
  "fma.d:3DBDCEC3A7785389:3DF18FEEC0E38727<73 fma.d:3E19E6BF2DDA45E3<73,74 "
  "fma.d:3E30468FB24E2F5F<73,75 fma.d:3E405AC6A8FBA182<73,76 fma.d:3E50102E495FB9C0<73,77 "
  "fma.d:3E5F4C20E1334AF8<73,78 fma.d:3E722D220FDF9C3E<73,79 fma.d:3E8EBC8BB824CB54<73,80 "
  "fma.d:3EB0A8D40EA372CC<73,81 fma.d:3ED2FBD29D093D2B<73,82 fma.d:3EF4A3497E1E0FAC<73,83 "
  "fma.d:3F13EBF4EB00938F<73,84 fma.d:3F2C2F36A8FC5D53<73,85 fma.d:3F222EA5DF04047C<73,86 "
  "fma.d:3FF02A30D1FBA0DC<73,87 fma.d:4013664DDD1AD7FB<73,88 or:3FE00000<7? setp:3FE70001<23? "
  "setp:400FFFFF<52? setp.d<48? and:7FFFFFFF "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"normcdff",
  "3A69A091 3D15373B 3D8B74DE 3DCED424 3F9DD2C9 3FB8AA3B 324FE77A 3D887C5A 4120E148 3BE6E05B "
  "3C81FB4B 3DC021D5 ",
  "abs.f*3<6?,8?,28? setp.f:41680000<0 and:80000000*2<28? or:41680000<2? "
  "selp*4<1,3?,4?,14?,28?,34,35,36,37?,39?,40?,45?,46?,50?,52? mul.f:3F3504F3<4 "
  "fma.f:3F3504F3*3<4,5,6?,7? fma.f:324FE77A<4,6 add.f*4<5?,6?,7,8?,11?,14?,37? "
  "add.f:40800000*2<0 rcp.f*2<9,25 mul.f*6<0,4,9,10,14,24,26,31,44? add.f:3F800000<11? "
  "fma.f:40800000<0,12?,51? fma.f*8<0,4,8,10,11,13,14,24,26 fma.f:3A69A091:3BE6E05B<14 "
  "fma.f:3C81FB4B<14,15 fma.f:3D15373B<14,16 fma.f:3D887C5A<14,17 fma.f:3DC021D5<14,18 "
  "fma.f:3DCED424<14,19 fma.f:3D8B74DE<14,20 fma.f:3C7BF170<14,21 fma.f:3E0EF8D4<14,22 "
  "fma.f:3F9DD2C9<14,23 fma.f:3F800000:40000000<0 mul.f:40000000*2<6?,8?,11 "
  "mul.f:3FB8AA3B*2<11,30?,42? cvt.ff<27 fma.f:3F317200<11?,28? fma.f:35BFBE8E<28?,29? "
  "ex2.f*2<27,32? add.f:0<28? setp.f:4120E148<0 selp:0<11,33 setp.f:0<6?,8? add.f:40000000<34 "
  "setp.f:3F800000<4 mul.f:3F000000><4,14? setp.f:42FC0000<0? or:42FC0000<2? "
  "fma.f:3F317218<4?,11? fma.f:3102E308<4?,41? add.f:4B40007F<4? shl:17<43? copysign.f:41680000 "
  "copysign.f:42FC0000<28? shr:1F*2<28? and:1*2<47? setp:1*2<48? selp:41680000:41680000<49? "
  "fma.f:3F800000<9?,10? selp:42FC0000:42FC0000<49? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"normcdf",
  "3FC5555555555511 3FA55555555502A1 3EF995B4EAD14A90 3C8BDD3413B26456 3E5ADE1569CE2BDF "
  "3E6F9254C3ABF22B 3E94C6454DB34009 3F48D4ABE68C1713 3F56C16C1852B7AF 3FC1DF1AD154A29D "
  "3E4330149F7A56B6 3E928AF3FCA213EA ",
  "abs.d*2<4? setp.d:4043400000000000*2<0 and:80000000<1?,4? and:7FFFFFFF*2<6?,8? or<2?,3? "
  "mul.d:3FE6A09E667F3BCD*4<4?,63?,66? fma.d:3FE6A09E667F3BCD*3<4?,5,7?,63? "
  "fma.d:3C8BDD3413B26456*3<4?,6,63? add.d*6<5,6?,7,8,14?,15?,66? setp:7FF00000*2<3 "
  "setp:0*3<6?,8?,9? add.d:4010000000000000*2<3,6?,8?,9?,69? rcp.d*2<11,40 "
  "fma.d:3FF0000000000000*5<11,12,13,14?,40,45,54 fma.d*12<3,6?,8,12,13,14,15,17,39,41,63 "
  "mul.d*6<3,6?,8?,11,13,14,39,41,56,59,63 add.d:3FF0000000000000<15? "
  "fma.d:4010000000000000<3,6?,8?,13?,16? fma.d:3DF8774AD4E0BFD7:3E44E1C6FD03D328<14 "
  "fma.d:3E4330149F7A56B6<14,18 fma.d:3E7BEDDED8376273<14,19 fma.d:3E6F9254C3ABF22B<14,20 "
  "fma.d:3EAB9068C2148CF0<14,21 fma.d:3E94C6454DB34009<14,22 fma.d:3ED7F1C378F2311D<14,23 "
  "fma.d:3EE78E051C6D5C58<14,24 fma.d:3EF995B4EAD14A90<14,25 fma.d:3F23BE27CF0A29B2<14,26 "
  "fma.d:3F2A1DEF3E81672E<14,27 fma.d:3F48D4ABE68C1713<14,28 fma.d:3F749C67210DD6B4<14,29 "
  "fma.d:3F9096238568E357<14,30 fma.d:3FA3079EDF8C2DC9<14,31 fma.d:3FB0FB06DFF601FC<14,32 "
  "fma.d:3FB7FEE004DFBCDC<14,33 fma.d:3FB9DDB23C3DB8C6<14,34 fma.d:3FB16ECEFCFA5FDA<14,35 "
  "fma.d:3F8F7F5DF66FB6D6<14,36 fma.d:3FC1DF1AD154A29D<14,37 fma.d:3FF3BA5916E9FD7F<14,38 "
  "fma.d:3FF0000000000000:4000000000000000<3,6?,8? mul.d:4000000000000000*2<6?,8?,15 "
  "fma.d:3FF71547652B82FE:4338000000000000<15 add.d:4338000000000000<42 "
  "fma.d:3FE62E42FEFA39EF<15,43 fma.d:3C7ABC9E3B39803F<43,44 "
  "fma.d:3E5ADE1569CE2BDF:3E928AF3FCA213EA<45 fma.d:3EC71DEE62401315<45,46 "
  "fma.d:3EFA01997C89EB71<45,47 fma.d:3F2A01A014761F65<45,48 fma.d:3F56C16C1852B7AF<45,49 "
  "fma.d:3F81111111122322<45,50 fma.d:3FA55555555502A1<45,51 fma.d:3FC5555555555511<45,52 "
  "fma.d:3FE000000000000B<45,53 shr:1F<42 add*3<13,42,55,57,58 shr:1<56 shl:14*2<56,57 "
  "add:3FF00000<58 setp:403B4000<3 selp:0<15,60 add.d:4000000000000000<61 "
  "selp*5<1?,8,9?,10,14?,61,62,63?,64?,65,68?,73?,74? and<9?,10? selp:0:4000000000000000<10 "
  "setp:400FFFFF<4?,63? mul.d:3FE0000000000000><14?,63 copysign.d:4043400000000000*2 "
  "setp:7FEFFFFF<3? shr:3F and:1<70? setp:1<71? selp:4043400000000000:4043400000000000<72? "
  "setp:40100000<63? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"lgammaf",
  "3DAAAAA3 3E2B5555 3F2AAAAB 3EAAAA78 473CB6AA 3A4BE755 3CA89A28 3E8A8A72 3EA51A66 3ECD26A4 "
  "3F528D32 480BAE5A ",
  "abs.f*3<10?,11?,14?,61?,86?,88? setp.f:40400000<0 setp.f:3FC00000<0,1? setp.f:3F333333<0,2? "
  "fma.f:3B6B1C86:3BB34878<0,3? fma.f:3D36CAEF<0,4 fma.f:3E2B5555<0,5 fma.f:3D2C96C7<0,6 "
  "fma.f:3F27E6EB<0,7 fma.f:3F13C463<0,8 mul.f*11><0,9,14?,21,29,34?,45,46,55,59?,60?,72,78 "
  "fma.f*11><0,10,11?,21,29?,34?,36,40,45,58?,60?,78?,85,91?,92?,93?,94?,95?,99? "
  "setp.f:800000*4<0,10?,11,76 mul.f:4B000000*4<0,10?,11 "
  "selp*12><0,10?,11,12,13,14?,30?,32?,33?,61?,62?,73?,80?,88?,89?,90?,97?,100?,103?,104? "
  "selp:0:41B80000*4<12 add:3F2AAAAB*4<0?,14 and:800000*4<16 add*4<0?,14,17 cvt.fi*4<17 "
  "fma.f:34000000*4<15,19 add.f:3F800000*5<0,3?,18 fma.f:3E055027:3E1039F6*4<21 "
  "fma.f:3DF8CDCC*4<21,22 fma.f:3E0F2955*4<21,23 fma.f:3E2AD8B9*4<21,24 fma.f:3E4CED0B*4<21,25 "
  "fma.f:3E7FFF22*4<21,26 fma.f:3EAAAA78*4<21,27 fma.f:3F000000*6<0,10?,14?,21,28,73?,83? "
  "fma.f:3F317218*4<11,20,96? setp:7F800000*4<14? fma.f:7F800000:7F800000*4<0?,14,31? "
  "setp.f:0*5<0?,14 selp:7F800000*5><14?,30?,32?,33,59?,61?,62?,89? setp.f:40F9999A<0,1? "
  "add.f:40400000<0,35? fma.f:443B38FB:4640F6F8<36 fma.f:47206560<36,37 fma.f:473CB6AA<36,38 "
  "fma.f:480BAE5A<36,39 add.f:4381A020<36 fma.f:462864B8<36,41 fma.f:47B50686<36,42 "
  "fma.f:48498465<36,43 rcp.f*2<0,35?,44 add.f:40000000<0,2? fma.f:385007FA:3967A002<46 "
  "fma.f:3A0DE6FC<46,47 fma.f:3A9DE0E2<46,48 fma.f:3B3D05B7<46,49 fma.f:3BF1EB10<46,50 "
  "fma.f:3CA89A28<46,51 fma.f:3D89F01A<46,52 fma.f:3EA51A66<46,53 fma.f:3ED87730<46,54 "
  "fma.f:3A4BE755:3B360953<10 fma.f:3DAAAAA3<10,56 fma.f:3F6B3F8E<45,57 "
  "mul.f:3F000000<14?,30?,32? add.f:3F000000<0 add.f*6><0,10,11?,14?,34?,58?,61?,102? "
  "setp.f:7F800000<0 fma.f:3D3BEF76:3DD47577<21 fma.f:3DFB8079<21,63 fma.f:3E0295B5<21,64 "
  "fma.f:3E12A765<21,65 fma.f:3E2D6867<21,66 fma.f:3E5462BF<21,67 fma.f:3E8A8A72<21,68 "
  "fma.f:3ECD26A4<21,69 fma.f:3F528D32<21,70 fma.f:3F13C468<21,71 cvt.ff*3<0,33,61 setp.f<0,73 "
  "mov:7F800000> setp.f:1FEC1E4A<0,74 cvt.if<14?,73? mul.f:40490FDB<29 and:1<77 setp:0*2<79?,87 "
  "fma.f:37CCF5CE:3AB6061A<10?,80? fma.f:394CA1F9:3C08839E<10? fma.f:3D2AAAA5<10?,80?,81?,82? "
  "fma.f:3E2AAAA3<10?,81?,82? fma.f:0<10,84?,91? fma.f:3F800000><10?,11?,14?,29?,34?,80?,85? "
  "and:2<77 fma.f:0:3F800000<11?,80?,86?,88? add.f:3F928682<14?,30?,32? add.f:3F928682:7F800000 "
  "selp:3F800000<78?,80?,98? mov:394D4153 fma.f:37CBAC00:3AB607ED<10?,80? "
  "selp:3C0885E4:3D2AAABB<80?,98? selp:3E2AAAA8:3EFFFFFF<80?,98? fma.f:0:34000000<19? "
  "setp:7F7FFFFF*4<0?,14? setp:1<79? selp:394D4153<80?,93?,98? add.f:0<11? and:80000000<61? "
  "or:3F000000<101? setp.f:4B000000<0? setp.f:3F000000<0? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"lgamma",
  "__cudart_sin_cos_coeffs __internal_lgamma_pos 3FB5555555555554 3F1745CBA9AB0956 "
  "3F624924923BE72D 3DE5DB65F9785EBA 3ED0EE258B7A8B04 3F3C71C72D1B5154 400921FB54442D18 "
  "3CA1A62633145C07 3F8999999999A3C4 3EF3B2669F02676F ",
  "abs.d*4<0?,6?,9?,16?,22?,23?,26?,27?,30?,54?,65? setp.d:7FF0000000000000<0?,27?,30? "
  "add.d*9><1?,2,3,16?,22,39,48,49,50,53 call:__internal_lgamma_pos><0,27,30 setp:1*2<15? "
  "cvt.dd*2<0,4,9?,27,30,64? setp.d*2<0,5,27,30 mov:7FF0000000000000> setp:3C000000*2<0,6,27,30 "
  "add:100000*2<0,8,9?,27,30,37,38? cvt.id<5?,54? cvt.ii<10 fma.d:3FE0000000000000<0,5?,27,30,54? "
  "mul.d:3CA1A62633145C07<12 fma.d:400921FB54442D18<12,13 and:1*2<10?,11?,66? "
  "mul.d*6<0?,2?,14,16,22,27?,30?,39,47,54? not<4? "
  "selp:3DA8FF8320FD8164:3DE5DB65F9785EBA<4?,17?,25? shl:6<10?,15? "
  "add:__cudart_sin_cos_coeffs<19?,55?,58? ld*6<20 fma.d*12<2,14,16,18,21,22,23,39,40 "
  "fma.d:3FF0000000000000*2<16,17?,22,25?,39,40 and:2<11 setp:0*3<15?,24,62? "
  "fma.d:0:3FF0000000000000<22?,23?,25?,26? div.d:400921FB54442D18<0?,16? mov:3FF "
  "setp:FFFFF<0,27,30 mul.d:4350000000000000<0,27,29,30 mov:435 add:1*2<0,27,30,32?,35? "
  "setp:7FEFFFFF<32? shr:14<0,27,30,33?,60? add*2<28,31,34,35?,69? and:7FF00001<0?,27?,30? "
  "or:3FF00000<36?,61? setp:3FF6A09F<37? add.d:3FF0000000000000*2<0?,9?,27?,30?,37?,54? rcp.d<39 "
  "fma.d:3EB1380B3AE80F1E:3ED0EE258B7A8B04<16 fma.d:3EF3B2669F02676F<16,41 "
  "fma.d:3F1745CBA9AB0956<16,42 fma.d:3F3C71C72D1B5154<16,43 fma.d:3F624924923BE72D<16,44 "
  "fma.d:3F8999999999A3C4<16,45 fma.d:3FB5555555555554<16,46 xor:80000000<32?,35 "
  "fma.d:3FE62E42FEFA39EF*2<2,22?,49 fma.d:3C7ABC9E3B39803F<2 "
  "fma.d:7FF0000000000000:7FF0000000000000<0,27,30 setp.f:0<0?,27?,30? "
  "selp:7FF0000000000000<25?,51,52? "
  "selp*6><0?,2,4?,8,9?,22?,23?,25?,27?,30?,37?,53,54?,59?,67?,68? and:40<19? shl:3<11?,15? "
  "and:8<56? mul:8<56?,57? add.d:0<54? setp:7FEFFFFE<32? and:FFFFF<0?,27?,30? "
  "and:7FFFFFFF<0?,27?,30? setp.d:3FE0000000000000<0? add.d:3FE0000000000000<0? selp:0<5?,63? "
  "shr:3F<0?,9?,27?,30? setp.d:4330000000000000<0? setp:3FF6A09E<37? selp:0:1<68? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8 */
{"tgammaf",
  "3A8AA19E 3BE86AA4 3D2CBE4A 3E2A8A17 42246666 3D2C0CBB 3C1E2998 3F13C468 42081EB8 3F27E7A3 "
  "42280000 ",
  "setp.f:0 cvt.ff<0 setp.f<1 selp:7FFFFFFF<2 setp.f:42246666<3 selp:42246666<3,4 "
  "setp.f:42081EB8*3<5,32 add.f:40C00000<5 selp*5><5,6,7,8,9,10,11,19,32,34 "
  "setp.f:3F000000*4<8,10,11,32,33 add.f:3F800000*5<5,6,8,9,10,11,32 "
  "mul.f*11><5,8,10,11,19,20,21,22,23,24,30,32,33?,34,35? fma.f:3A8AA19E:3BE86AA4*2<8,9,10,11 "
  "fma.f:3C1E2998*2<8,10,11,12 fma.f:3D2CBE4A*2<8,10,11,13 fma.f:3E2A8A17*2<8,10,11,14 "
  "fma.f:3D2C0CBB*2<8,10,11,15 fma.f:3F27E7A3*2<8,10,11,16 fma.f:3F13C468*2<8,10,11,17 "
  "fma.f:3F800000*2<8,10,11,18 rcp.f*2><11 add.f:40000000<5 add.f:40400000<5 add.f:40800000<5 "
  "add.f:40A00000<5 setp.f:42280000 cvt.if<25 and:1<26 setp:1<27 not<28? "
  "selp:0><8,11,20,28?,29?,30 setp.f:42100000 selp:42100000<31 setp.f:3FC00000*2<8,10 "
  "div.f<8,11,35? mov:3F800000<33? "},
/* 12.4, 12.9, 13.4, clang-14, clang-19 */
{"tgammaf",
  "3DAAAAAC 32A55E34 3B2F4D64 3D2CC522 40A55DF6 3AAF85ED 3B52E7DB 3D6357BB 3E2A89B3 32A57060 "
  "39DDA6BE 3A2C32E4 ",
  "abs.f*4<4?,8?,20 setp.f:3FC00000<0 setp.f:0*5<1?,2?,3?,8? cvt.ff*7<2,4,8 "
  "add.f*22<0,3?,4,7?,8,17,28?,29,34,37?,38,40?,75?,76?,83? setp.f:3F000000*5<0?,1? "
  "selp:3F800000*3<4?,5,7?,8?,59?,61?,74? mul.f*15<2?,4,6,7,8,17,18,26,30,33,36,46,49,51,58,59 "
  "selp*13><0?,2,3?,4,5?,6?,7?,8,17?,21?,22?,39,46?,61,67,69,70,71,74?,77?,84? "
  "fma.f:3A8C9F66:3BE903D7<4?,8? fma.f:3C1E00B0<4?,8?,9 fma.f:3D2CC522<4?,8?,10 "
  "fma.f:3E2A89B3<4?,8?,11 fma.f:3D2C0C05<4?,8?,12 fma.f:3F27E7A2<4?,8?,13 "
  "fma.f:3F13C468<4?,8?,14 fma.f:0*3<6?,7,8?,15,16?,59?,79? "
  "fma.f*15><2?,4,6?,7,8,16,17,18,20,29,30?,34?,35,36,37?,51,62?,63?,64?,65?,66?,85? "
  "div.f:3F800000*2><7,17 setp.f:42246666*2<0,72 selp:42246666<19 setp.f:800000<0? "
  "mul.f:4B800000<0? selp:0:41C00000<21? add:3F3504F3<0?,8? and:800000<24 add*2<0?,8?,25,48,50 "
  "cvt.fi<25 fma.f:34000000<23?,27? add.f:3F800000*2<26 rcp.f*2<0,29 fma.f:3A2C32E4:3B52E7DB<7 "
  "fma.f:3C93BB73<7,31 fma.f:3DF6384F<7,32 fma.f:3FB8AA3B*6<0,4,7,17?,28?,34,37,76? "
  "fma.f:32A55E34<7,34 add.f:3F000000<0 mul.f:3FB8AA3B<0 fma.f:32A57060<0,34 "
  "setp.f:42040000*2<0,2? selp:0:42400000<39? fma.f:391FCB8E:3AAF85ED<4 fma.f:3C1D9856<4,41 "
  "fma.f:3D6357BB<4,42 fma.f:3E75FDEC<4,43 fma.f:3F317218<4,44 fma.f:3F800000*2<4,7?,45,81? "
  "cvt.if*3<3?,8?,19 selp:0:7D000000<2 add:7F000000<48 shl:17<47 mul.f:40206C99<7 "
  "fma.f:38543ED8:388F7971<30 fma.f:39DDA6BE<30,52 fma.f:3A820ABE<30,53 fma.f:39920AFD<30,54 "
  "fma.f:3B2F4D64<30,55 fma.f:3B638732<30,56 fma.f:3DAAAAAC<30,57 fma.f:3F000000<0,3?,8? "
  "and:1*2<47 setp:0*3<60?,68 mov:3F17ACC9 fma.f:3E684E12:3FAAD2E0<7,61? "
  "selp:40233590:4081E0CF<61?,74? selp:409DE9E6:40A55DF6<61?,74? selp:0:3F800000<61?,74? "
  "fma.f:40490FDB<16?,17?,59 and:2<47 add.f:0<8 mul.f:3F000000<17 mul.f:27800000<70 setp.f<3 "
  "mov:7FFFFFFF> setp:1*2<60? selp:0*2><2?,3?,8,17?,18,61?,73?,74?,75? fma.f:0:34000000<27? "
  "add.f:42400000<4?,8?,17? fma.f:3F17ACC9:40233590<7? fma.f:40A55DF6<7?,78? "
  "fma.f:4081E0CF<7?,63? fma.f:409DE9E6<7?,80? and:80000000*3<4?,8? or:3F000000*3<82? "
  "setp.f:4B000000*3<0? selp:3F17ACC9<63?,74? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"tgamma",
  "__cudart_sin_cos_coeffs __internal_accurate_pow 3FB5555555555555 3FB5555555555556 "
  "3FC5555555555511 3FA55555555502A1 3E8AF7049AE8A594 3ED0F5D241AD3B5A 3EB301D46D4B22F5 "
  "3F2C3650196BAD8A 3F6249249242B910 3CAA6A0D6F814637 ",
  "setp.d:0*3<0?,6?,7?,34,74 cvt.dd*4<0,6?,7?,43?,59?,118 setp.d<1,6?,7? mov:7FF8000000000000> "
  "setp:3FF00000<2?,6?,7? setp:3FF40000<4?,6?,7? "
  "fma.d*40<5?,6,7,9?,11?,12?,13?,15?,30,31,34,43,45,51?,53?,59,72,76,82,102,106,109,111?,115?,116?,117?,133?,134?,135?,136?,142? "
  "add.d:3FF0000000000000*10<6?,7?,15?,37?,41?,43? setp:40100000<6?,7?,37? "
  "mov:3FF0000000000000<8? setp:400C0000<6?,7?,8?,37? "
  "fma.d:3FF0000000000000:3FF0000000000000<6?,7?,10?,133? setp:40040000<6?,7?,37? "
  "setp:3FF80000<6?,7?,37? setp:3FDFFFFF<6?,7?,37? "
  "selp*23<6?,7,14?,15?,30,31?,32?,33?,35?,36?,37?,38?,41?,43?,54?,59?,104?,112?,129?,133?,134?,135?,136?,141?,142?,145?,146?,151? "
  "fma.d:3E381B4960FCF5C9:3E8AF7049AE8A594*2<6?,7?,15 fma.d:3EB301D46D4B22F5*2<6?,7?,15,16 "
  "fma.d:3EB50272AEED0FC4*2<6?,7?,15,17 fma.d:3EF51CE1A40516F8*2<6?,7?,15,18 "
  "fma.d:3F20C8AA7419084C*2<6?,7?,15,19 fma.d:3F2C3650196BAD8A*2<6?,7?,15,20 "
  "fma.d:3F531711365A3E26*2<6?,7?,15,21 fma.d:3F7D919C52A7DF35*2<6?,7?,15,22 "
  "fma.d:3F83B4AF28386F4D*2<6?,7?,15,23 fma.d:3FA59AF103C37B4D*2<6?,7?,15,24 "
  "fma.d:3FC5512320B439EF*2<6?,7?,15,25 fma.d:3FA5815E8FA26F4F*2<6?,7?,15,26 "
  "fma.d:3FE4FCF4026AFA2B*2<6?,7?,15,27 fma.d:3FE2788CFC6FB619*2<6?,7?,15,28 "
  "fma.d:3FF0000000000000*10<6,7,15,29,30,31,36?,45,58,70,105?,112 "
  "mul.d*19><6,7,15,30,31,33,34,51?,59,72,80,94,102,112,124,128,142? setp:3FE00000<7?,37? "
  "div.d*2><6?,9?,11?,15,31,126,142? add.d*37><1?,6,7,31?,34,52?,53?,55,56,57,58,130? "
  "shr:14*2<6?,7?,37 setp:0*3<35?,38?,103?,110 mul.d:4350000000000000<6?,7?,36?,143? add:36<35 "
  "add:3FF<35?,38? and:7FF00001<6?,7?,15?,37? or:3FF00000<40 setp:3FF6A09F<41? "
  "add:100000*4<6?,7?,15?,31,37?,41,42?,43?,59,97?,127?,137?,141? add:3FE<35?,38? "
  "rcp.d*4><7,31,112 fma.d:3EB0F5FF7D2CAFE2:3ED0F5D241AD3B5A<31 fma.d:3EF3B20A75488A3F<31,46 "
  "fma.d:3F1745CDE4FAECD5<31,47 fma.d:3F3C71C7258A578B<31,48 fma.d:3F6249249242B910<31,49 "
  "fma.d:3F89999999999DFB<31,50 fma.d:3FB5555555555555<31?,51? "
  "add.d:3FB5555555555555*2<31?,52?,53? add.d:0*2<6?,15?,34? add.d:3C46A4CB00B9E7B0<6?,34?,54? "
  "xor:80000000<39?,44?,72? fma.d:3FE62E42FEFA39EF*4<34,57,61,112 "
  "fma.d:3C7ABC9E3B39803F*3<34,57,61 add.d:3FE0000000000000*3<6?,7?,112 "
  "fma.d:3FF71547652B82FE:4338000000000000*3<34,77?,112 add.d:4338000000000000*2<60 "
  "fma.d:3E5ADE1569CE2BDF:3E928AF3FCA213EA*2<58 fma.d:3EC71DEE62401315*2<58,62 "
  "fma.d:3EFA01997C89EB71*2<58,63 fma.d:3F2A01A014761F65*2<58,64 fma.d:3F56C16C1852B7AF*2<58,65 "
  "fma.d:3F81111111122322*2<58,66 fma.d:3FA55555555502A1*2<58,67 fma.d:3FC5555555555511*2<58,68 "
  "fma.d:3FE000000000000B*2<58,69 shl:14*5<60,72,79,114?,122,144? "
  "add*6<15?,30,60,71,78,79,124,147? abs.f<34? setp.f:4086232B<73?,148? add.d:7FF0000000000000<34 "
  "selp:0*2<0,1?,75,149? setp.f:40874800<73?,148? shr:1F<60,77? shr:1<72 add:3FF00000*2<71 "
  "mul.d:3CAA6A0D6F814637<6 fma.d:40040D931FF62706<6,81 "
  "fma.d:3F64BEE47C38A637:3F73C25DA81303D5*2<6 fma.d:3F6B7C37A96CFC72*2<6,83 "
  "fma.d:3F35A85ABDE1E324*2<6,84 fma.d:3F4A8B28F07B3F05*2<6,85 fma.d:3F0A15D1D45A282F*2<6,86 "
  "fma.d:3F4367D3468CB5BE*2<6,87 fma.d:3F12471B0E9F1005*2<6,88 fma.d:3F49B1004744D5C4*2<6,89 "
  "fma.d:3F2E13CE69AB4B7F*2<6,90 fma.d:3F65F7268ECF8A01*2<6,91 fma.d:3F6C71C71C71ACE0*2<6,92 "
  "fma.d:3FB5555555555556*2<6,93 setp.d:406573FAE561F648 selp:7FF0000000000000><6,95 "
  "setp:3F98E000<6?,7? cvt.id<1?,15? cvt.ii<98 fma.d:3FE0000000000000<1?,6?,7?,15? "
  "mul.d:3CA1A62633145C07<100 fma.d:400921FB54442D18<100,101 and:1*2<98?,99?,150? setp:1<103? "
  "not<104? selp:3DA8FF8320FD8164:3DE5DB65F9785EBA<36?,104?,105? shl:6<98?,103? "
  "add:__cudart_sin_cos_coeffs<107?,131?,140? ld*6<108 and:2<99 "
  "fma.d:0:3FF0000000000000<6?,30?,36?,111? abs.d*3<6?,7?,43?,76? abs<60 setp:3FF<113? "
  "setp:3FFC0000<6?,7? setp:40080000<6?,7? setp:40200000<6?,7? mul.d:3FE0000000000000<1 "
  "fma.d:4000000000000000<1? setp.d:3FF0000000000000<34?,119? selp:0:0><120 add:7FE<60 shl:13<122 "
  "and:100000<123 mul.d:3C9A6A0D6F814637<31 fma.d:3FF40D931FF62706<31,125 setp:4061E400<112? "
  "call:__internal_accurate_pow<15?,43?,59?,112 setp:4061E3FF<112? mul.d:4000000000000000<1? "
  "and:40<107? setp.f:40100000*2<0?,2?,6?,37? setp.f:400C0000*2<6?,37?,132? "
  "setp.f:40040000*2<6?,37? setp.f:3FF80000*2<6?,37? setp.f:3FE00000*2<6?,37? "
  "setp.f:40672000<6?,37? shl:3<99?,103? and:8<138? mul:8<138?,139? setp.f:4061E400*2<6?,37? "
  "selp:3FF0000000000000*3<6?,7?,128?,133?,134?,135?,136?,141? setp:FFFFF<37? setp:3FE<113? "
  "setp:100000 setp:3FF6A09E<41? selp:3FE:3FF<146? and:7FFFFFFF<34? setp.d:3FE0000000000000<112? "
  "shr:3F<43? setp.d:4330000000000000<112? "},
/* 9.2, 10.1, 10.2 */
{"fmodf",
  "3F000000 7F800000 80000000 ",
  "abs.f*3<0? setp.f:7F800000*3<0,5?,7 setp.f:0*4<0,3?,7,25? or*4><0,1?,2?,3?,7,11?,24 "
  "mov:7FFFFFFF> setp.f*5<0,3?,7,15?,16,23,26?,27? add.f*5<0,5?,7,15?,16,23,25?,26?,27? "
  "selp*5><0,1?,2,5,6,7,15?,16,26?,27? lg2.f*2<0,7,15?,16?,26?,27? cvt.if*2<8 add*4<9,10,18,19,20 "
  "setp<9 abs<10,11? setp:7E<12 cvt.fi*5<10,13,19,21,22 ex2.f*5<14 mul.f*7<0?,15,16,27? "
  "setp:FC<12 shr:1F*2<10,17 shr:1<10 shr:1E<18 shr:2<10 mad:3<10,21 mul.f:3F000000*2<0,7,23 "
  "and:80000000<5?,25? setp.f:?*3<0?,1?,7?,23? mov:? mul.f:?*3<15? "},
/* 9.2, 10.1, 10.2 */
{"fmodf",
  "3F000000 7F800000 80000000 ",
  "abs.f*2 setp.f:7F800000*2<0,5,7,12? setp.f:0*2<0,7,12? or*3><0,1,2,7,8,9,11 mov:7FFFFFFF> "
  "setp.f*5<0,3,7,10,12? add.f*3<0,5,7,10 selp*4><0,1,2,3,5,6,7,10,13? and:7FFFFF<0?,12? "
  "and:7F800000<0,7 mul.f:3F000000*2<3,7,10 and:80000000<5 abs.f:? add.f:? "},
/* 11.2, 11.8, 12.4, 12.9 */
{"fmodf",
  "4B000000 40400000 7F7FFFFF ",
  "abs.f*3<0?,4?,8?,25? mul.f:4B000000<0?,2?,29? setp.f*4<0,1,2?,8,25?,27,29? "
  "setp.f:0*2<0?,28,29? or*4><0?,2?,3,4?,5,8,25,26 setp:7F7FFFFF<0,8?,25?,35? "
  "div.f<0,4?,8?,25?,29? cvt.ff*2<6,8? fma.f*7<0,7,8?,11,12,17?,25?,29?,30?,32?,34? setp<0?,8,29? "
  "setp:80000000<8,9 add.f:3F800000*5<2,7,10,11,12 selp*3><0?,2,3,4?,8?,11,25?,38? "
  "shr:17*2<0?,1?,8?,25? and:7FFFFF*2<0,1,2?,8?,18,25? or:800000*2<14? add:17<13? "
  "add*3<0?,8?,13?,16?,17,19?,22?,25?,30?,33? setp:0*3<8?,17,22?,30? min:8<17? shl<15?,19?,21? "
  "rem<15?,20? and:800000*3<1,17?,18?,31? cvt.fi<15?,21? mul.f:28800000<23? mul.f<22?,24?,36?,37? "
  "and:80000000*2<4? add.f<0?,29? fma.f:40400000<0?,8,29? abs.f:? or:3F800000*2<14? "
  "add:B800000<1? rcp.f<30? min:B800000<17?,22? fma.f:0<17?,32? and<18? selp:7FFFFFFF<4?,22? "
  "mul.f:34000000<8?,30? setp.f:7F800000<0? "},
/* 11.2 */
{"fmodf",
  "28800000 7F7FFFFF 3F800000 ",
  "abs.f<3 setp.f:?*4<0,1,6 setp:7F7FFFFF<0 or*3><1,2,6,24?,25,28? div.f:?<0,3 cvt.ff<4 "
  "fma.f:?*2<0,5,9,10 setp:?<6 setp:80000000<6,7 add.f:3F800000*5<1,5,8,9,10 selp*2<1,9,27 "
  "shr:17<0 and:7FFFFF*2<0,17? or:800000<12 add:?<11 setp:0*2<14,21 min:8<14,15,21 "
  "shl<12?,13,16,21? mul:?*2<17?,20? shr:?<18? cvt.ii<19? add*2<14,16,17?,18?,21 "
  "cvt.fi<12?,13,15,21? mul.f:28800000<22 mul.f:?<23? and:80000000*2<3 fma.f:40400000:?<6? "
  "setp.f:0<26?,29? mul.f:4B000000<23? fma.f:?:?<6? "},
/* 11.8, 12.4, 12.9, 13.4, clang-14 */
{"fmodf",
  "34000000 B800000 7F7FFFFF ",
  "abs.f*2><0,11?,18,28?,34? setp.f:?*4<0,1,11?,18,28?,34? and:7FFFFF<0,1?,11?,18,28?,34? "
  "or:3F800000<2 add:?<0?,5?,11?,18?,34? and:800000<0?,4?,11?,18?,28?,34? "
  "setp:0*3<3,4?,5?,9,11?,34? rcp.f:?<6? min:B800000<4?,5?,6?,9 add*2<3,4?,5?,8,9,11?,34? "
  "fma.f:0<7?,9? fma.f:?*7><0?,9?,10?,11?,12?,13?,18?,22?,23?,28?,30?,32?,34?,37? "
  "fma.f*3<7?,9?,10?,11?,12?,18?,34? cvt.ff*2<11?,12?,19 and<6 setp:7F7FFFFF<0,11?,14,18,28?,34? "
  "selp:7FFFFFFF:?<15? mul.f:34000000<3,11?,34? mul.f*2><7?,9?,16?,17,29? "
  "div.f:?<0,1?,11?,18,28?,34? setp:?<11?,34? setp:80000000<11?,20? "
  "add.f:3F800000*5<1,13,21?,22,23,31? selp*4><0?,1,11?,18?,22,23?,25,26?,28?,33?,34?,36?,40? "
  "fma.f:40400000:?<11? setp.f:0<24?,30?,35? setp.f:7F800000<0? and:80000000<33? "
  "or><0?,11?,18?,27?,28?,34? selp:?:?<15? fma.f:?:?*2<9?,11? setp:7FFFFFFF<11?,20?,34? "
  "mul.f:?<9? setp.f<0? add.f*6><0?,9?,12?,13?,18?,22?,23?,28?,34? add.f:?<11?,34? "
  "copysign.f<0?,11?,18?,34? fma.f:0:?<9? shr:1F and:1<38? setp:1<39? "},
/* 11.8, 12.4, 12.9, 13.4, clang-14, clang-19 */
{"fmodf",
  "4B000000 34000000 40400000 ",
  "abs.f*4><0,13,18?,21 abs.f:? setp.f*5<0,1?,3,13,18?,21,27 mul.f:4B000000<0?,1?,2 "
  "and:7FFFFF*2<0,2?,3,9?,13,18?,21 or:3F800000*2<4 add:B800000<3?,7?,8? and:800000*3<2?,3,6?,8? "
  "add*3<0,5,6?,7,8,11,13,18?,21 setp:0*3<5,6?,7?,8,13 rcp.f<5,9? min:B800000<6?,7?,8 "
  "fma.f:0<8?,10? fma.f*7><0,1?,5,8,10,12?,13,14,18?,21,25,26 cvt.ff*2<13,22 and<9 "
  "setp:7F7FFFFF<0,13,15?,18?,21 setp.f:0*2<0?,1?,15?,28 or*2><0?,13?,16?,17?,18?,21?,30? "
  "selp:7FFFFFFF*2<7,16?,17?,18?,19? mul.f:34000000<5,13 mul.f*2><8?,10?,19,20 "
  "div.f<0,1?,2?,13,18?,21 setp<0?,1?,13 setp:80000000<13?,23? "
  "add.f:3F800000*5<2?,14,24?,25,26,31? selp*4><0?,2,13?,17,18?,21?,25,26?,29?,32?,35? "
  "add.f<0?,1? fma.f:40400000<0?,1?,2?,13 setp.f:7F800000<0? and:80000000<2? "
  "setp:7FFFFFFF<13?,23? copysign.f<0?,13?,21? shr:1F and:1<33? setp:1<34? "},
/* 9.2, 10.1, 10.2, 11.2, 11.8, 12.4, 12.9, 13.4, clang-14 */
{"fmod",
  "4350000000000000 10000000000000 7FF0000000000000 ",
  "and:7FFFFFFF*2 setp:7FEFFFFF*2<0? or*3><1?,3?,14?,19?,22?,32?,36? "
  "setp.d:7FF0000000000000*3<0,2?,10?,45? add.d><2?,45? setp.d:0<0,10? mov:7FF8000000000000> "
  "setp.d*3<0,5,10?,47? shr:14*5<0,7,10 setp:0*37<8?,11?,14,18?,23?,27?,28?,29?,44? "
  "mul.d:4350000000000000*3<0,9,10?,29?,44?,48? add:36*2<8?,14? and:FFFFFFFFFFFFF*2<0?,10?,22? "
  "or:10000000000000*2<12 "
  "add*69><8?,9?,11?,13,14?,15?,16?,17?,19?,21?,22?,23?,24?,26?,27?,30,31,35,39?,40?,41?,49? "
  "not*2<8?,11?,14?,23?,26?,40? max:1*2<14?,17? add:2*2<8?,11?,14?,23?,24?,26?,27? "
  "and:3*2<14?,23? mov:0*3> setp:1*3<9?,14?,18?,53? setp:2*2<18?,20? "
  "selp*32><0?,3?,4?,8?,9,10?,11?,13,14,19?,20?,22?,32?,37?,38?,39?,44?,45?,51? "
  "add:1*7<8?,9?,11?,14,18?,23,24?,25?,26?,27? setp:4*2<14?,23? shr:2<23?,26? "
  "add:4*3<14?,23?,26?,27? add:10*2<14?,23?,26?,27?,42? add:F<14?,23?,26?,27? "
  "shr:1<9?,13?,14?,19? add:37<8 shl<29?,30,44? shr><23,31 add:FFF<14? cvt.ii<23?,33? shl:34<34 "
  "and:80000000 selp:7FF8000000000000><3 add.d:?><2? shl:1*21<22? setp:3*2<14?,23?,26? max:4<15? "
  "setp:C<9?,26? setp:F<27? and:7FFFFFFFFFFFFFFF*2<9?,14?,19?,22?,32?,40?,43? and<3?,7? max<0? "
  "setp:7FF00000<46? setp:FFFFF*2<0?,10? min:0<14? copysign.d><19?,22? setp:100000*2<0? shr:3F "
  "and:1<52? "},
/* 12.9, 13.4, clang-14, clang-19 */
{"fmod",
  "4350000000000000 10000000000000 7FF0000000000000 ",
  "and:7FFFFFFF*2 max<0? setp:7FF00000<1? setp.d*3<0,2?,8,12? and<3?,6? add.d:?><3?,4? "
  "setp.d:7FF0000000000000*3<0,4?,12?,32? selp:7FF8000000000000><6 setp.d:0<0,12? "
  "mov:7FF8000000000000> shr:14*5<0,3,12 setp:FFFFF*2<0?,12? "
  "mul.d:4350000000000000*3<0,11?,12?,20,24 add*18><10?,13?,14?,16,17?,20?,21,22?,26,27,30,34? "
  "add:36*2<10?,13? and:FFFFFFFFFFFFF*2<0?,12?,21? or:10000000000000*2<15 min:0<13? "
  "add:1*5<13,18,19?,20,23? and:3<18? setp:0*11<10?,13,18,19?,24 "
  "selp*9><0?,10?,12?,13,14?,16,20,24?,34?,37?,40? setp:3*2<13?,18?,23? add:4<13?,18?,23? "
  "and:7FFFFFFFFFFFFFFF*2<13?,20?,21,22?,25?,28? mov:0> add:37<10 shl<24,26 shr><18,27 cvt.ii<18 "
  "shl:34<29 and:80000000 or><13?,25?,28?,31?,36? add.d><3? shl:1*5<21? copysign.d><13?,25?,28? "
  "setp:7FEFFFFF*2<0? setp:100000*2<0? shr:3F and:1<38? setp:1<39? "},
