"""Our headers, built for the RP2040's Cortex-M0+ and run in an emulator."""

import subprocess
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from unicorn import UC_ARCH_ARM, UC_HOOK_CODE, UC_MODE_THUMB, UC_PROT_EXEC, UC_PROT_READ, Uc, arm_const

FLASH = 0x1000_0000
FLASH_BYTES = 4 << 20
RAM = 0x2000_0000
RAM_BYTES = 64 << 10
STACK_BYTES = 4096  # at the top of the RAM
POSITION_AT = RAM + RAM_BYTES // 2
LEARNER_AT = POSITION_AT + 1024
STOP = 0x1030_0000  # where the call returns to
THUMB = 1  # the low bit of a code address
UNTOUCHED = b"\xa5"
ARGUMENTS = (arm_const.UC_ARM_REG_R0, arm_const.UC_ARM_REG_R1, arm_const.UC_ARM_REG_R2)

CELL = """
#include "vtable.h"
extern "C" int32_t entry(int mask, int upper, int flag) {
  int n = (mask & (1 << 11)) ? 1 : 2;
  return YZ_VPACK[YZ_VOFFSET[mask] + upper * n + flag];
}
"""
MOVE = """
#include "yz_player.h"
extern "C" int entry(const int *at) {
  return yz_player_move(at, at[5], at + 6, at[19], at + 20, at[33], at[34], (unsigned)at[35]);
}
"""
HINT = """
#include "yz_player.h"
extern "C" int entry(const int *at) {
  yz_player_read_card(at + 6, 0, &yz_player_turn.state);
  return yz_player_decide(at, at[5], 0);
}
"""
STUDY_OR_MOVE = """
#include "yz_player.h"
extern "C" int entry(const int *at, yz_learner *learner) {
  if (learner) return yz_learner_study(learner, at + 6), 0;
  return yz_player_move(at, at[5], at + 6, at[19], at + 20, at[33], at[34], (unsigned)at[35]);
}
"""


def build(caller, folder, optimisation, libraries):
    (folder / "entry.cpp").write_text(caller, "utf-8")
    target = ["-mcpu=cortex-m0plus", "-mthumb", optimisation, "-Wall", "-Wextra", "-Werror", "-fno-exceptions"]
    bare = ["-ffreestanding", "-nostdlib", f"-Wl,-Ttext={FLASH:#x},-Tbss={RAM:#x},-e,entry"]
    command = ["arm-none-eabi-g++", *target, *bare, "entry.cpp", *libraries, "-o", "entry.elf"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "entry.elf"


def takes_memory(section):
    return section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section["sh_size"]


class Emulator:
    def __init__(self, program):
        self.cpu = Uc(UC_ARCH_ARM, UC_MODE_THUMB)  # UC_MODE_MCLASS would silently give a Cortex-M33
        self.cpu.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M0)
        self.cpu.mem_map(FLASH, FLASH_BYTES, UC_PROT_READ | UC_PROT_EXEC)
        self.cpu.mem_map(RAM, RAM_BYTES)
        self.cpu.mem_write(RAM + RAM_BYTES - STACK_BYTES, UNTOUCHED * STACK_BYTES)
        with program.open("rb") as stream:
            elf = ELFFile(stream)
            loaded = [section for section in elf.iter_sections() if takes_memory(section)]
            in_flash = [section for section in loaded if section["sh_addr"] < RAM]
            for section in in_flash:
                self.cpu.mem_write(section["sh_addr"], section.data())
            self.entry = elf["e_entry"]
            self.sections = {section.name for section in loaded}
            self.flash = max(section["sh_addr"] + section["sh_size"] for section in in_flash) - FLASH
            self.ram = sum(section["sh_size"] for section in loaded if section["sh_addr"] >= RAM)

    def call(self, *arguments):
        for register, argument in zip(ARGUMENTS, arguments, strict=False):
            self.cpu.reg_write(register, argument)
        self.cpu.reg_write(arm_const.UC_ARM_REG_SP, RAM + RAM_BYTES)
        self.cpu.reg_write(arm_const.UC_ARM_REG_LR, STOP | THUMB)
        self.cpu.emu_start(self.entry | THUMB, STOP)
        return self.cpu.reg_read(arm_const.UC_ARM_REG_R0)

    def count_instructions(self, work, cases):
        """The most that any case takes."""
        counts = []

        def count(*_):
            counts[-1] += 1

        hook = self.cpu.hook_add(UC_HOOK_CODE, count)
        self.cpu.ctl_flush_tb()  # code that has already run would miss the hook
        for case in cases:
            counts.append(0)
            work(case)
        self.cpu.hook_del(hook)
        return max(counts)

    def stack_used(self):
        """The most so far."""
        return len(self.cpu.mem_read(RAM + RAM_BYTES - STACK_BYTES, STACK_BYTES).lstrip(UNTOUCHED))


class Board(Emulator):
    """With a vtable.h, and not even libgcc."""

    def __init__(self, header, folder, optimisation):
        header.save(folder)
        super().__init__(build(CELL, Path(folder), optimisation, []))

    def cell(self, mask, upper, flag):
        return self.call(mask, upper, flag)

    def most_instructions(self, positions):
        return self.count_instructions(lambda position: self.cell(*position), positions)


class PlayerBoard(Emulator):
    """With yz_player.h, and libgcc for its divisions. Positions are as in positions.py."""

    caller = MOVE

    def __init__(self, headers, folder, optimisation):
        headers.save(folder)
        super().__init__(build(self.caller, Path(folder), optimisation, ["-lgcc"]))

    def move(self, position, learner_at=0):
        self.cpu.mem_write(POSITION_AT, position.astype("<i4").tobytes())
        return self.call(POSITION_AT, learner_at)

    def most_instructions(self, positions):
        return self.count_instructions(self.move, positions)


class HintBoard(PlayerBoard):
    """Asked as `install --dice-hint` asks: for points, with no tolerance."""

    caller = HINT


class LearnerBoard(PlayerBoard):
    """With a level that learns. A learner is as in c_learner.py."""

    caller = STUDY_OR_MOVE

    def study(self, learner, position):
        """The learner's bytes afterwards."""
        self.cpu.mem_write(LEARNER_AT, learner.tobytes())
        self.move(position, LEARNER_AT)
        return bytes(self.cpu.mem_read(LEARNER_AT, learner.nbytes))
