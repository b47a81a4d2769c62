namespace Paddock
{
    using System;
    using System.Runtime.InteropServices;

    // A record of the library's, while it is copied. Its fields are read by name, so the library
    // may be older or newer than this package.
    readonly unsafe struct RawRecord
    {
        readonly PaddockClient client;
        readonly Native.paddock_record raw;

        public RawRecord(PaddockClient client, Native.paddock_record raw)
        {
            this.client = client;
            this.raw = raw;
        }

        public bool IsEmpty => raw.type == null;
        public string Type => client.Texts.Text(Native.paddock_record_type(raw));

        public RawRecord As(string type) => IsEmpty || Type == type
            ? this
            : throw new InvalidCastException($"The library gave a {Type} for a {type}.");

        public bool Bool(string field) => Native.paddock_record_bool(raw, Name(field)) != 0;
        public long Integer(string field) => Native.paddock_record_integer(raw, Name(field));
        public double Real(string field) => Native.paddock_record_real(raw, Name(field));
        public PaddockVec3 Vec3(string field) => Native.paddock_record_vec3(raw, Name(field));

        public string Text(string field) =>
            client.Texts.Text(Native.paddock_record_text(raw, Name(field)));

        public RawRecord Nested(string field) =>
            client.Record(Native.paddock_record_nested(raw, Name(field)));

        public byte[] Bytes(string field)
        {
            UIntPtr size;
            var start = (IntPtr)Native.paddock_record_bytes(raw, Name(field), &size);
            var bytes = new byte[(int)size];
            Marshal.Copy(start, bytes, 0, bytes.Length);
            return bytes;
        }

        public PaddockList<T> List<T>(string field, Func<RawRecord, T> read)
        {
            int count = (int)Native.paddock_record_count(raw, Name(field));
            var items = count == 0 ? null : new T[count];
            for (uint i = 0; i < count; i++)
            {
                var item = Native.paddock_record_item(raw, Name(field), (UIntPtr)i);
                items[i] = read(client.Record(item));
            }
            return new PaddockList<T>(items);
        }

        public string Json() => TextCache.Decode(Native.paddock_record_json(client.Handle, raw));

        sbyte* Name(string field) => client.Arguments.Begin().Text(field);
    }
}
