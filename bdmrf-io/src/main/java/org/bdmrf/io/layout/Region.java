package org.bdmrf.io.layout;

/**
 * A rectangle behind the nodes of one block or community, with a caption in its top left corner.
 */
public record Region(String caption, double left, double top, double width, double height) {
  public static final double FONT_SIZE = 9.5;

  /** The room that the caption takes at the top. */
  static final double CAPTION_HEIGHT = 15;

  public double captionX() {
    return left + 6;
  }

  /** The height of the caption's middle. */
  public double captionY() {
    return top + 9.5;
  }

  boolean contains(double x, double y) {
    return x >= left && x <= left + width && y >= top && y <= top + height;
  }

  /** The rectangle below the caption, less these margins. */
  Region inset(double marginX, double marginY) {
    double captionHeight = caption.isEmpty() ? 0 : CAPTION_HEIGHT;
    double innerWidth = Math.max(0, width - 2 * marginX);
    double innerHeight = Math.max(0, height - captionHeight - 2 * marginY);
    return new Region(
        "",
        left + (width - innerWidth) / 2,
        top + (height + captionHeight - innerHeight) / 2,
        innerWidth,
        innerHeight);
  }
}
