/* This stretches a key for some milliseconds. */
long
derive_key (long seed)
{
  unsigned long x = seed + 1;
  for (int i = 0; i < 3500000; i++)
    x = (x ^ (x >> 31)) * 0x9e3779b97f4a7c15UL;
  return x >> 1;
}
