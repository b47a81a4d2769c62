namespace Paddock
{
    using System;
    using System.Text;

    // Turns the library's UTF-8 into strings, and gives the same string for a short text that it
    // has seen. It goes by content, since the library reuses addresses.
    sealed unsafe class TextCache
    {
        const int LongestKept = 256; // bytes
        const int Slots = 8192; // a power of two; all are cleared when half are used

        struct Entry
        {
            public uint Hash;
            public byte[] Bytes;
            public string Text;
        }

        readonly Entry[] entries = new Entry[Slots];
        int count;

        public static string Decode(sbyte* text)
        {
            int length = 0;
            while (text[length] != 0)
                length++;
            return Encoding.UTF8.GetString((byte*)text, length);
        }

        public string Text(sbyte* text)
        {
            if (text == null || *text == 0)
                return "";
            var bytes = (byte*)text;
            uint hash = 0;
            int length = 0;
            for (; bytes[length] != 0; length++)
            {
                if (length == LongestKept)
                    return Decode(text);
                hash = unchecked(hash * 31 + bytes[length]);
            }
            for (int slot = FirstSlot(hash); ; slot = (slot + 1) % Slots)
            {
                ref Entry entry = ref entries[slot];
                if (entry.Text == null)
                    return Add(slot, hash, bytes, length);
                if (entry.Hash == hash && AreEqual(entry.Bytes, bytes, length))
                    return entry.Text;
            }
        }

        // Names that differ only in a number would otherwise fill long runs of slots.
        static int FirstSlot(uint hash) => (int)(unchecked(hash * 2654435769u) >> 16) % Slots;

        static bool AreEqual(byte[] kept, byte* bytes, int length)
        {
            if (kept.Length != length)
                return false;
            for (int i = 0; i < kept.Length; i++)
            {
                if (kept[i] != bytes[i])
                    return false;
            }
            return true;
        }

        string Add(int slot, uint hash, byte* bytes, int length)
        {
            if (++count > Slots / 2)
            {
                Array.Clear(entries, 0, Slots);
                count = 1;
                slot = FirstSlot(hash);
            }
            var kept = new byte[length];
            for (int i = 0; i < length; i++)
                kept[i] = bytes[i];
            entries[slot] = new Entry
            {
                Hash = hash, Bytes = kept, Text = Encoding.UTF8.GetString(kept),
            };
            return entries[slot].Text;
        }
    }
}
