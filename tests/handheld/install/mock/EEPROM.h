// As on the board, writes last only if they are committed.
#pragma once

struct Memory {
  uint8_t bytes[4096];

  void begin(int size) {
    FILE *file = fopen("eeprom.bin", "rb");
    if (!file || (int)fread(bytes, 1, sizeof bytes, file) != size) abort();
    fclose(file);
  }
  uint8_t read(int address) const { return bytes[address]; }
  void write(int address, uint8_t value) { bytes[address] = value; }
  void commit() const {
    FILE *file = fopen("eeprom.bin", "wb");
    fwrite(bytes, 1, sizeof bytes, file);
    fclose(file);
    fputs("commit\n", stderr);
  }
};
static Memory EEPROM;
