//! Our names for places in the ROM and for system variables, for the debugger. `machine::inspection` gives the form of the lists.

/// The same in the TS1000's ROM and in the TS1500's.
pub const ROUTINES: &str = "\
    0000 start 0008 raise_error 0010 print_a 0018 this_character 0020 next_character 0028 calculate \
    0030 make_workspace 0038 end_of_scan_line 0066 count_blank_line 0111 keyword_texts 0207 resume_display \
    0229 begin_frame 0281 show_picture 0292 begin_margin 02B5 show_rows 02BB scan_keyboard 02E7 stop_display \
    02F6 do_save 031E save_byte 0340 do_load 034C load_byte 03C3 do_new 0419 list_program 04CF wait_for_key \
    066C next_line 06AE print_report 072C do_llist 0730 do_list 07BD decode_key 07F1 print_character \
    0808 put_in_display 0869 do_copy 08F5 print_at 0918 set_print_position 099E make_room 09AD move_pointers \
    09D8 find_line 09F2 next_line_or_variable 0A2A do_cls 0A5D remove_between 0A60 remove_bytes \
    0A98 print_line_number 0ACB do_lprint 0ACF do_print 0B6B print_string 0BAF do_plot 0BB2 plot_pixel \
    0C0E do_scroll 0CC1 run_line 0CDC do_stop 0D6A do_rem 0DAB do_if 0DB9 do_for 0E2E do_next 0E6C do_rand \
    0E7C do_cont 0E81 do_goto 0E92 do_poke 0EA7 pop_word 0EAF do_run 0EB5 do_gosub 0EC5 check_room 0ED8 do_return \
    0EE9 do_input 0F23 do_fast 0F2B do_slow 0F32 do_pause 0F46 test_break 0F55 evaluate 111C find_variable \
    1321 assign_variable 13F8 pop_registers 1409 do_dim 149A do_clear 14BC clear_calculator 151D push_a 1520 push_bc \
    158A pop_to_bc 15CD pop_to_a 15DB print_number 199D run_calculator 1AC5 call_usr 1E00 font";

/// The system variables.
pub const VARIABLES: &str = "\
    4000 1 error_code ERR_NR 4001 1 basic_flags FLAGS 4002 2 error_stack ERR_SP 4004 2 basic_top RAMTOP \
    4006 1 cursor_mode MODE 4007 2 running_line PPC 4009 1 first_saved VERSN 400A 2 cursor_line E_PPC \
    400C 2 display_start D_FILE 400E 2 print_pointer DF_CC 4010 2 variables_start VARS 4012 2 assigned_variable DEST \
    4014 2 edit_line_start E_LINE 4016 2 character_pointer CH_ADD 4018 2 error_pointer X_PTR \
    401A 2 calculator_start STKBOT 401C 2 calculator_end STKEND 401E 1 calculator_b BERG 401F 2 memories_pointer MEM \
    4022 1 lower_rows DF_SZ 4023 2 top_line S_TOP 4025 2 last_key LAST_K 4027 1 key_settling DEBOUNCE \
    4028 1 blank_lines MARGIN 4029 2 next_line_start NXTLIN 402B 2 continue_line OLDPPC 402D 1 input_flags FLAGX \
    402E 2 assigned_length STRLEN 4030 2 syntax_pointer T_ADDR 4032 2 random_seed SEED 4034 2 frame_count FRAMES \
    4036 2 last_point COORDS 4038 1 printer_pointer PR_CC 4039 2 print_position S_POSN 403B 1 display_flags CDFLAG \
    403C 33 printer_buffer PRBUFF 405D 30 memories MEMBOT";
