// As on the board, writes last only if they are committed.
#pragma once

struct Memory {
  uint8_t bytes[4096];
  int size;

  void begin(int wanted) {
    size = wanted;
    FILE *file = fopen("eeprom.bin", "rb");
    if (!file || (int)fread(bytes, 1, sizeof bytes, file) != size) abort();
    fclose(file);
  }
  uint16_t length() const { return (uint16_t)size; }
  uint8_t read(int address) const { return address < size ? bytes[address] : 0; }
  void write(int address, uint8_t value) {
    if (address < size) bytes[address] = value;
  }
  void commit() const {
    FILE *file = fopen("eeprom.bin", "wb");
    fwrite(bytes, 1, sizeof bytes, file);
    fclose(file);
    fputs("commit\n", stderr);
  }
};
static Memory EEPROM;
