//! Our names for places in the ROMs and for system variables, for the debugger. `machine::inspection` gives the form of the lists.

/// The same in the 2068's HOME ROM and in the Spectrum's.
pub const RESTARTS: &str = "\
    0000 start 0008 raise_error 0010 print_a 0018 this_character 0020 next_character 0028 calculate \
    0030 make_workspace 0038 on_interrupt 0066 on_nmi";

/// The 2068's HOME ROM.
pub const HOME: &str = "\
    0098 keyword_texts 02B0 scan_keyboard 02E1 read_keyboard 035C test_key 0371 decode_key 03F3 sound_beeper \
    0436 do_beep 0500 print_to_screen 0659 draw_character 0710 set_attribute 073F print_message 0790 scroll_if_full \
    0888 use_permanent_colours 08A6 do_cls 08A9 clear_lower_screen 08EA clear_screen 0914 set_print_position \
    0939 scroll_screen 097F clear_rows 09D6 row_address 0A02 do_copy 0A23 flush_printer 0A4A print_dot_row \
    0A82 edit_line 0C0E take_key 0D1D do_new 0D31 start_basic 0E28 main_loop 0E8D after_run 0F65 report_texts \
    11CF wait_for_key 11E1 read_channel 11EA print_digit 11ED write_channel 1230 open_stream 12BB make_room \
    133F clear_work_areas 134E clear_workspace 1354 clear_calculator 139F do_close 142A do_open 1541 do_llist \
    1545 do_list 16D6 find_line 16F3 find_statement 1720 next_line_or_variable 174D remove_between 1750 remove_bytes \
    1788 print_line_number 1A27 check_line 1A44 next_statement 1AB9 after_statement 1AD8 run_command 1B00 do_rem \
    1BE5 expect_number 1BED nonsense_error 1BEF expect_string 1C59 do_stop 1C5B do_if 1C78 do_for 1D55 do_next \
    1D97 do_read 1E82 do_data 1E9D do_restore 1ED4 do_randomize 1EE4 do_continue 1EF1 do_go_to 1F04 do_out \
    1F0A do_poke 1F1E pop_byte 1F23 pop_word 1F2B do_run 1F36 do_clear 1F99 do_go_sub 1FBB check_room 1FD4 do_return \
    1FEB do_pause 2009 test_break 201D do_def_fn 2080 do_on_err 20D1 do_delete 2128 do_sound 2155 do_lprint \
    2159 do_print 21DB print_string 222B do_input 243E do_border 2445 set_border 2454 do_reset 25C8 do_cat \
    25CC do_format 25D0 do_move 25D4 do_erase 2603 pixel_address 2624 test_pixel 2635 do_plot 263E plot_pixel \
    2679 do_circle 26DB do_draw 2810 draw_line 2854 evaluate 2889 is_checking_syntax 2C70 find_variable \
    2E74 push_registers 2EBD assign_variable 2FAF pop_registers 2FC0 do_dim 30E6 push_a 30E9 push_bc 3160 pop_to_bc \
    3193 pop_to_a 31A1 print_number 371A run_calculator 3872 call_usr 3882 after_usr 3D00 font";

/// Its EXROM.
pub const EXROM: &str = "\
    0068 save_block 00E5 end_tape 00FC load_block 0189 wait_two_edges 018D wait_edge 08E7 start_cartridge \
    0E8E change_video_mode";

/// The Spectrum's ROM.
pub const SPECTRUM: &str = "\
    0095 keyword_texts 028E scan_keyboard 02BF read_keyboard 031E test_key 0333 decode_key 03B5 sound_beeper \
    03F8 do_beep 04C2 save_block 053F end_tape 0556 load_block 05E3 wait_two_edges 05E7 wait_edge \
    09F4 print_to_screen 0B24 draw_character 0BDB set_attribute 0C0A print_message 0C55 scroll_if_full \
    0D4D use_permanent_colours 0D6B do_cls 0D6E clear_lower_screen 0DAF clear_screen 0DD9 set_print_position \
    0DFE scroll_screen 0E44 clear_rows 0E9B row_address 0EAC do_copy 0ECD flush_printer 0EF4 print_dot_row \
    0F2C edit_line 10A8 take_key 11B7 do_new 11CB start_basic 12A2 main_loop 1303 after_run 1391 report_texts \
    15D4 wait_for_key 15E6 read_channel 15EF print_digit 15F2 write_channel 1601 open_stream 1655 make_room \
    16B0 clear_work_areas 16BF clear_workspace 16C5 clear_calculator 16E5 do_close 1736 do_open 17F5 do_llist \
    17F9 do_list 196E find_line 198B find_statement 19B8 next_line_or_variable 19E5 remove_between 19E8 remove_bytes \
    1A1B print_line_number 1B17 check_line 1B28 next_statement 1B76 after_statement 1B8A run_command 1BB2 do_rem \
    1C82 expect_number 1C8A nonsense_error 1C8C expect_string 1CEE do_stop 1CF0 do_if 1D03 do_for 1DAB do_next \
    1DED do_read 1E27 do_data 1E42 do_restore 1E4F do_randomize 1E5F do_continue 1E67 do_go_to 1E7A do_out \
    1E80 do_poke 1E94 pop_byte 1E99 pop_word 1EA1 do_run 1EAC do_clear 1EED do_go_sub 1F05 check_room 1F23 do_return \
    1F3A do_pause 1F54 test_break 1F60 do_def_fn 1FC9 do_lprint 1FCD do_print 203C print_string 2089 do_input \
    2294 do_border 229B set_border 22AA pixel_address 22CB test_pixel 22DC do_plot 22E5 plot_pixel 2320 do_circle \
    2382 do_draw 24B7 draw_line 24FB evaluate 2530 is_checking_syntax 28B2 find_variable 2AB6 push_registers \
    2AFF assign_variable 2BF1 pop_registers 2C02 do_dim 2D28 push_a 2D2B push_bc 2DA2 pop_to_bc 2DD5 pop_to_a \
    2DE3 print_number 335B run_calculator 34B3 call_usr 3D00 font";

/// The system variables of both.
pub const VARIABLES: &str = "\
    5C00 8 key_states KSTATE 5C08 1 last_key LAST_K 5C09 1 repeat_delay REPDEL 5C0A 1 repeat_period REPPER \
    5C0B 2 fn_arguments DEFADD 5C0D 1 colour_key K_DATA 5C0E 2 control_operands TVDATA 5C10 38 streams STRMS \
    5C36 2 font_base CHARS 5C38 1 buzz_length RASP 5C39 1 click_length PIP 5C3A 1 error_code ERR_NR \
    5C3B 1 basic_flags FLAGS 5C3C 1 screen_flags TV_FLAG 5C3D 2 error_stack ERR_SP 5C3F 2 list_stack LIST_SP \
    5C41 1 cursor_mode MODE 5C42 2 jump_line NEWPPC 5C44 1 jump_statement NSPPC 5C45 2 running_line PPC \
    5C47 1 running_statement SUBPPC 5C48 1 border_colours BORDCR 5C49 2 cursor_line E_PPC \
    5C4B 2 variables_start VARS 5C4D 2 assigned_variable DEST 5C4F 2 channels_start CHANS 5C51 2 open_channel CURCHL \
    5C53 2 program_start PROG 5C55 2 next_line_start NXTLIN 5C57 2 data_pointer DATADD 5C59 2 edit_line_start E_LINE \
    5C5B 2 cursor_pointer K_CUR 5C5D 2 character_pointer CH_ADD 5C5F 2 error_pointer X_PTR \
    5C61 2 workspace_start WORKSP 5C63 2 calculator_start STKBOT 5C65 2 calculator_end STKEND \
    5C67 1 calculator_b BREG 5C68 2 memories_pointer MEM 5C6A 1 more_flags FLAGS2 5C6B 1 lower_rows DF_SZ \
    5C6C 2 top_line S_TOP 5C6E 2 continue_line OLDPPC 5C70 1 continue_statement OSPPC 5C71 1 input_flags FLAGX \
    5C72 2 assigned_length STRLEN 5C74 2 syntax_pointer T_ADDR 5C76 2 random_seed SEED 5C78 3 frame_count FRAMES \
    5C7B 2 graphics_start UDG 5C7D 2 last_point COORDS 5C7F 1 printer_column P_POSN 5C80 2 printer_pointer PR_CC \
    5C82 2 input_end ECHO_E 5C84 2 print_pointer DF_CC 5C86 2 lower_print_pointer DF_CCL \
    5C88 2 print_position S_POSN 5C8A 2 lower_print_position SPOSNL 5C8C 1 scrolls_left SCR_CT \
    5C8D 1 lasting_colours ATTR_P 5C8E 1 lasting_mask MASK_P 5C8F 1 passing_colours ATTR_T \
    5C90 1 passing_mask MASK_T 5C91 1 print_flags P_FLAG 5C92 30 memories MEMBOT 5CB0 2 nmi_routine NMIADD \
    5CB2 2 basic_top RAMTOP 5CB4 2 memory_top P_RAMT";

/// Those that the 2068 adds.
pub const TS2068_VARIABLES: &str = "\
    5CB6 2 on_err_line ERRLN 5CB8 2 caught_line ERRC 5CBA 1 caught_statement ERRS 5CBB 1 caught_code ERRT \
    5CBC 2 cartridge_table SYSCON 5CC0 2 stack_top MSTBOT 5CC2 1 video_mode VIDMOD 5CC4 2 cartridge_line ARSBUF \
    5CC6 1 cartridge_flags ARSFLAG";
