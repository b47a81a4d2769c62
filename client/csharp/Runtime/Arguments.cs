namespace Paddock
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.InteropServices;
    using System.Text;

    // Native memory for the texts and lists of one call, which the next call reuses.
    sealed unsafe class Arguments : IDisposable
    {
        const int BlockSize = 4096;
        const int Alignment = 8;

        readonly IntPtr block = Marshal.AllocHGlobal(BlockSize);
        readonly List<IntPtr> overflow = new List<IntPtr>();
        int used;

        public static void Require(object argument, string name)
        {
            if (argument == null)
                throw new ArgumentNullException(name);
        }

        public Arguments Begin()
        {
            used = 0;
            for (int i = 0; i < overflow.Count; i++)
                Marshal.FreeHGlobal(overflow[i]);
            overflow.Clear();
            return this;
        }

        public byte* Allocate(int size)
        {
            if (size > BlockSize - used)
            {
                overflow.Add(Marshal.AllocHGlobal(size));
                return (byte*)overflow[overflow.Count - 1];
            }
            var start = (byte*)block + used;
            used += (size + Alignment - 1) / Alignment * Alignment;
            return start;
        }

        public sbyte* Text(string text)
        {
            if (text == null)
                return null;
            if (text.IndexOf('\0') >= 0) // the library would take it for the end
                throw new ArgumentException("Text may not hold U+0000.");
            int size = Encoding.UTF8.GetByteCount(text);
            var bytes = Allocate(size + 1);
            fixed (char* characters = text)
                Encoding.UTF8.GetBytes(characters, text.Length, bytes, size);
            bytes[size] = 0;
            return (sbyte*)bytes;
        }

        public void Dispose()
        {
            Begin();
            Marshal.FreeHGlobal(block);
        }
    }
}
