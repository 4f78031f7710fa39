package dev.sheaf.files;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyFramedOutputStream;
import org.xerial.snappy.SnappyOutputStream;

/** Each way to compress, written by a library where there is one. */
enum Packers {
  GZIP("a.gz"),
  BZIP2("a.bz2"),
  ZSTD("a.zst"),
  XZ("a.xz"),
  ZLIB("a.deflate"),
  LZ4("a.lz4"),
  LINKED_LZ4("a.lz4"),
  SNAPPY("a.sz"),
  JAVA_SNAPPY("a.snappy"),
  HADOOP_SNAPPY("a.snappy"),
  HADOOP_LZ4("a.lz4");

  final String fileName;

  Packers(String fileName) {
    this.fileName = fileName;
  }

  byte[] pack(byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (this == HADOOP_SNAPPY || this == HADOOP_LZ4) {
      hadoop(plain, new DataOutputStream(bytes));
    } else {
      try (OutputStream out = over(bytes)) {
        out.write(plain);
      }
    }
    return bytes.toByteArray();
  }

  private OutputStream over(OutputStream out) throws IOException {
    return switch (this) {
      case GZIP -> new GZIPOutputStream(out);
      case ZLIB -> new DeflaterOutputStream(out);
      case BZIP2 -> new BZip2CompressorOutputStream(out, 1);
      case ZSTD -> new ZstdOutputStream(out).setChecksum(true);
      case XZ -> new XZOutputStream(out, new LZMA2Options(0));
      case LZ4 ->
          new LZ4FrameOutputStream(
              out,
              LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
              LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
              LZ4FrameOutputStream.FLG.Bits.CONTENT_CHECKSUM);
      case LINKED_LZ4 ->
          new FramedLZ4CompressorOutputStream(
              out,
              new FramedLZ4CompressorOutputStream.Parameters(
                  FramedLZ4CompressorOutputStream.BlockSize.K64, true, false, true));
      case SNAPPY -> new SnappyFramedOutputStream(out);
      default -> new SnappyOutputStream(out);
    };
  }

  /** One block, in chunks of 64 KiB. */
  private void hadoop(byte[] plain, DataOutputStream out) throws IOException {
    out.writeInt(plain.length);
    for (int at = 0; at < plain.length; at += 1 << 16) {
      byte[] chunk = Arrays.copyOfRange(plain, at, Math.min(plain.length, at + (1 << 16)));
      byte[] packed =
          this == HADOOP_SNAPPY
              ? Snappy.compress(chunk)
              : LZ4Factory.safeInstance().fastCompressor().compress(chunk);
      out.writeInt(packed.length);
      out.write(packed);
    }
  }
}
