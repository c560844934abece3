; LET, and the two halves of any assignment.
;
; The target is noted before the value is read, in system variables that follow
; memory when it moves:
;
;   target                     FLAGX        DEST            STRLEN
;   a new variable             FLAGX_NEW    its name        its first byte
;   a whole simple string      FLAGX_WHOLE  the variable    its first byte
;   a slice or row                          the characters  their count
;   a number                                the value

; Reads the variable at CH_ADD and notes it as the target. assign_note starts from
; the results of var_find. Out: A = FLAGX, where FLAGX_NUMERIC gives the type.
; Changes F, BC, DE, HL.
        SECTION assign_target
assign_target:
        call var_find
assign_note:
        ld a,b
        jr nc,_exists
        cp CH_OPEN
        jp z,report_variable
        ex de,hl
        ld e,1 shl FLAGX_NEW
        jr _note
_exists:
        cp CH_OPEN
        jr z,_part
        TEST_NUMERIC
        jr nz,_part
        ld e,1 shl FLAGX_WHOLE
        bit VAR_EXTENDED,(hl)
        jr z,_note
_part:  call subscript_locate
        ld a,(FLAGS)
        and 0 + (1 shl FLAG_RUNNING) + (1 shl FLAG_NUMERIC)
        cp 1 shl FLAG_RUNNING
        jr nz,_placed
        call calc_pop_string
        ex de,hl
_placed:
        ld e,0
_note:  ld (DEST),hl
        ld (STRLEN),bc
        ld a,(FLAGS)
        and 1 shl FLAG_NUMERIC  ; which is also FLAGX_NUMERIC
        or e
        ld (FLAGX),a
        ret

; LET.
        SECTION stmt_let
stmt_let:
        call assign_target
        ld c,CH_EQUALS
        call text_expect

; Evaluates the expression at CH_ADD and, when running, gives it to the target.
; Changes AF, BC, DE, HL.
assign_expression:
        ld a,(FLAGX)
        call expr_of_type
        call syntax_stop
        TEST_NUMERIC
        jr z,assign_string
        call var_number_place

; Unstacks a number into the five bytes at HL.
; Out: DE = the byte after them. Changes AF, BC, HL.
assign_number_at:
        ex de,hl
        call calc_pop
; Copies a number from HL to DE, and moves both past it. Out: BC = 0.
assign_copy_number:
        ld bc,NUMBER_SIZE
        ldir
        ret

; Unstacks a string into the target. A whole string becomes the last variable, and
; its old self goes only then, as the new text may be part of it.
; Changes AF, BC, DE, HL.
assign_string:
        call calc_pop_string
        ld hl,(DEST)
        push hl
        ld a,(FLAGX)
        and 0 + (1 shl FLAGX_NEW) + (1 shl FLAGX_WHOLE)
        jr z,_fit
        ld (DEST),de            ; text in the workspace is about to move
        ld a,(STRLEN)
        call var_append_sized
        ld hl,(DEST)
        call mem_copy
        pop hl
        bit FLAGX_WHOLE,(iy+FLAGX-SYSVARS)
        ret z
        jp var_delete
_fit:   ld hl,(STRLEN)
        sbc hl,bc
        jr nc,_short
        add hl,bc
        ld b,h
        ld c,l
        ld hl,0
_short: ex (sp),hl              ; the count of spaces waits on the stack
        push hl
        call string_copy        ; as the text may overlap the target
        pop hl
        ex de,hl
        call mem_copy
        ex de,hl
        pop bc
        ld e,CH_SPACE
        jp mem_fill

        if HAS_STATEMENT_LISTS
; After a value that was read from elsewhere: goes back to the text noted in X_PTR.
; Out: A = the character there. Changes F, HL.
        SECTION assign_resume
assign_resume:
        ld hl,(X_PTR)
        ld (iy+X_PTR+1-SYSVARS),0
        jp text_at
        endif
